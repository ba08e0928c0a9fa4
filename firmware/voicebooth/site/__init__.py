"""What the booth stores about its site, one owner a table. `permission.py` decides who may enter."""
