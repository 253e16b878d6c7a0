"""A field that names a picture, such as Cameo or Image. Its button opens the picker."""

from editor.schema.keys import ValueType
from editor.ui.form.name_fields import PickingField


class PictureField(PickingField):
    def is_ready(self, text: str) -> bool:
        """A file's name makes no type, so it is written as it is typed."""
        return super().is_ready(text) if self.key.type is ValueType.IMAGE else bool(text.strip())

    def pick(self) -> None:
        from editor.ui.art.picker import PicturePicker

        self.settle()
        shown = self.obj.id, self.key
        picker = PicturePicker(self.obj, self.key, self.window())
        if picker.exec() and (choice := picker.choice) and shown == (self.obj.id, self.key):
            self.choose(choice.name)
        picker.deleteLater()
