"""The review page, its JSON API, and the HTML report that shares its templates."""
