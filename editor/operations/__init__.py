"""Work on whole objects: new, clone, rename and delete. Each is a function from a mod to an `Outcome`."""
