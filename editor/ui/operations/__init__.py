"""The dialogs that create, clone, import, rename and delete objects."""
