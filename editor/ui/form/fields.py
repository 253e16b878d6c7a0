"""Which field edits which type of value."""

from editor.schema.keys import NUMBERS, Key, ValueType
from editor.schema.kinds import Kind
from editor.ui.form.choice_fields import ChoiceField, SetField, SwitchField
from editor.ui.form.colour_fields import ColourField, RampField
from editor.ui.form.field import Field, TextField
from editor.ui.form.label_field import LabelField
from editor.ui.form.name_fields import AnimationField, NameListField, PickingField
from editor.ui.form.number_field import NumberField, SliderField
from editor.ui.form.part_fields import PartsField, VectorField, VersesField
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


def field_type(key: Key) -> type[Field]:
    if key.targets == (Kind.ANIM,) and _FIELDS[key.type] is PickingField:
        return AnimationField
    return SliderField if key.range and key.type in NUMBERS else _FIELDS.get(key.type, TextField)
