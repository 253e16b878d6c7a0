"""New, clone, import, rename and delete, each a function from a mod to an `Outcome`; and copying and pasting keys."""
