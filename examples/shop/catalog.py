import sqlite3

from settings import DATABASE


def search(text):
    connection = sqlite3.connect(DATABASE)
    return connection.execute("SELECT name, price FROM products WHERE name LIKE ?", (f"%{text}%",)).fetchall()
