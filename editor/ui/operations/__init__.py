"""The dialogs that create, clone, rename and delete objects."""
