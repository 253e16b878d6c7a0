"""Which field edits which type of value."""

from editor.artwork.picture_keys import picture_kind
from editor.schema.keys import NUMBERS, Key, ValueType
from editor.schema.kinds import Kind
from editor.ui.form.chip_fields import ChipField, SetChipField, SoundChipField
from editor.ui.form.choice_fields import ChoiceField, NamedNumberField, SetField, SwitchField
from editor.ui.form.colour_fields import ColourField, RampField
from editor.ui.form.field import Field, TextField
from editor.ui.form.label_field import LabelField
from editor.ui.form.name_fields import AnimationField, NameListField, PickingField
from editor.ui.form.number_field import NumberField, SliderField
from editor.ui.form.part_fields import PartsField, VectorField, VersesField
from editor.ui.form.picture_field import PictureField
from editor.ui.form.sound_fields import SoundField, SoundListField

_FIELDS: dict[ValueType, type[Field]] = {
    ValueType.BOOL: SwitchField,
    ValueType.CSF: LabelField,
    ValueType.POINT2: PartsField,
    ValueType.POINT3: PartsField,
    ValueType.VECTOR: VectorField,
    ValueType.VERSES: VersesField,
    ValueType.COLOUR: ColourField,
    ValueType.COLOURS: RampField,
    ValueType.SOUND: SoundField,
    ValueType.SOUNDS: SoundListField,
    **dict.fromkeys(NUMBERS, NumberField),
    **dict.fromkeys((ValueType.ENUM, ValueType.LOCOMOTOR), ChoiceField),
    **dict.fromkeys((ValueType.ENUMS, ValueType.OWNERS), SetField),
    **dict.fromkeys((ValueType.REF, ValueType.LOOKUP, ValueType.IMAGE), PickingField),
    **dict.fromkeys((ValueType.REFS, ValueType.LOOKUPS, ValueType.PREREQUISITES), NameListField),
}
_CHIPS: dict[type[Field], type[Field]] = {
    NameListField: ChipField,
    SetField: SetChipField,
    SoundListField: SoundChipField,
}


def field_type(key: Key) -> type[Field]:
    """The field of a row of the form, which has room for sliders and chips."""
    kind = cell_field_type(key)
    return SliderField if kind is NumberField and key.range else _CHIPS.get(kind, kind)


def cell_field_type(key: Key) -> type[Field]:
    """The field that fits on one line of a table."""
    if key.targets == (Kind.ANIM,) and _FIELDS[key.type] is PickingField:
        return AnimationField
    if key.choices.are_numbers:
        return NamedNumberField
    return PictureField if picture_kind(key) else _FIELDS.get(key.type, TextField)
