"""The form: one typed field for each key of the selected object."""
