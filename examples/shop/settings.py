DATABASE = "shop.sqlite"
EXPORT_FOLDER = "/var/shop/exports"
SECRET_KEY = "k3Qz9vLw2RxT7mYb5NcJ8dHf"
