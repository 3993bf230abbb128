import subprocess

from settings import EXPORT_FOLDER


def archive(name):
    command = f"tar czf {EXPORT_FOLDER}/{name}.tgz orders"
    subprocess.run(command, shell=True, check=True)
