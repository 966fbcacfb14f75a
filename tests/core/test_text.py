import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptree.core.errors import ConceptreeError
from conceptree.core.text import decode_text, read_text

WESTERN = "Sauté the jalapeño at 350°F – don’t burn ½ of it"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((WESTERN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        (WESTERN, "utf-32"),
        (WESTERN, "cp1252"),
        ("é", "utf-8"),
        ("Bake at 180°C", "cp1252"),
        ("Adicione o açúcar e o limão à preparação", "cp1252"),
        ("Größere Äpfel schälen", "cp1252"),
        ("Pokrój cebulę i wrzuć ją na gorący olej, dodaj łyżkę masła", "cp1250"),
        ("Nakrájejte cibuli a přidejte lžíci másla, pak směs vařte", "cp1250"),
        ("Soğanı doğrayın ve kızgın yağda pişirin", "cp1254"),
        ("Нарежьте лук и обжарьте его на сковороде до золотистого цвета", "cp1251"),
        ("Κόψτε το κρεμμύδι και τηγανίστε το μέχρι να ροδίσει", "cp1253"),
        ("玉ねぎをみじん切りにして、フライパンで炒めます。", "cp932"),
        ("양파를 잘게 썰어서 프라이팬에 넣고 볶아 주세요", "cp949"),
        ("把洋葱切成小块，然后放到锅里用中火炒五分钟。", "gb18030"),
    ],
)
def test_usual_encodings(text, encoding):
    assert decode_text(f"1\r\n{text}\r2\n".encode(encoding)) == f"1\n{text}\n2\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accents_may_come_late(encoding):
    text = "stir the sauce\n" * 20_000 + "Größere Äpfel schälen"
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text", ["Muñoz, José", "Peña", "Þórsson, Jón", "Add the jalapeño", "Maróczy – Cañón"]
)
def test_a_few_western_letters_are_not_taken_for_another_code_page(text):
    tags = f'[Event "Club"]\n[White "{text}"]\n[Black "Smith, John"]\n'
    assert decode_text(tags.encode("cp1252")) == tags


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("lines", [1, 50])
@pytest.mark.parametrize(
    "text",
    [
        WESTERN,
        "Die Zwiebeln schälen und in heißem Öl anbraten, dann die Brühe dazugießen",
        "Faites revenir les oignons à feu doux, puis ajoutez la crème et le thé",
        "Después añade el azúcar y el limón a la preparación",
        "Pokrój cebulę i wrzuć ją na gorący olej, dodaj łyżkę masła",
        "Нарежьте лук и обжарьте его на сковороде до золотистого цвета",
        "把洋葱切成小块，然后放到锅里用中火炒五分钟。",
    ],
)
def test_one_latin_1_byte_leaves_the_rest_of_a_utf_8_file_alone(text, lines, bom):
    text = f"{text}\n" * lines
    assert decode_text(f"{bom}{text}".encode() + b"Jos\xe9\n") == f"{text}José\n"


def test_each_kind_of_line_ending_is_one_line():
    assert decode_text(b"a\r\r\nb\r\nc\r\rd") == "a\nb\nc\n\nd"


@given(st.binary())
def test_any_bytes_give_text_that_can_be_saved(content):
    assert b"\r" not in decode_text(content).encode()


@pytest.mark.parametrize(
    ("content", "code"),
    [(None, "not_found"), (b"x" * 101, "too_large"), (b"PK\3\4\0\0\0\0word", "not_text")],
)
def test_refusals(content, code, tmp_path):
    path = tmp_path / "recipe.txt"
    if content:
        path.write_bytes(content)
    with pytest.raises(ConceptreeError) as raised:
        read_text(path, 100)
    assert raised.value.code == code
