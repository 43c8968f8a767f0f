import unicodedata

import pytest

from rules.core.basics.errors import Malformed
from rules.core.basics.text import decode, fold, one_line, plain

NAMES = "Muñoz Ñ Íñigo José Ángel Güero Niña ¿Quién? ¡Olé! O’Brien “Rojo” ÁÉÍÓÚ Ann Sí Zoë 1º Úrsula ÑANDÚ «Él» 5€ ½"
SHEETS = [
    "Name: {}",
    "Nombre: {}\n",
    "Nombre;Nivel\n{};3\n",
    "Nombre: {}\nHabilidades: Brío 4\nArmas: Puñal, Látigo\n",
    'game = "sifrp"\ntitle = "{}"\n',
    "== {} ==\n|---|---|\n| **Brío** | 4 |\n",
    "Name: Bo\n" * 1000 + "Name: {}\n",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_short_spanish_files_are_read_rightly(encoding):
    texts = [sheet.format(name) for sheet in SHEETS for name in NAMES.split()]
    assert [text[-40:] for text in texts if decode(text.encode(encoding)) != text] == []


@pytest.mark.parametrize("start", ["Name: Muñoz\n".encode(), "Name: Munoz\n".encode("utf-8-sig")])
def test_a_file_of_two_encodings_is_refused_rather_than_garbled(start):
    with pytest.raises(Malformed, match="UTF-8"):
        decode(start + "Name: Peña\n".encode("cp1252"))


@pytest.mark.parametrize("data", [b"Name,Level\nB\0o,3\n", b"Name,Level\nB\0o,3\n\n", b"Name: G\x81ero\n"])
def test_what_is_in_no_known_encoding_is_not_taken_for_utf_16(data):
    with pytest.raises(Malformed, match="not a text file"):
        decode(data)


def test_a_pile_of_accents_is_never_sorted_whole(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    pile = "a" + "\u0301\u0316" * 1000
    assert (fold(pile), one_line(pile)[0], plain(pile)[0]) == ("a", "á", "á")
    assert max(lengths) <= 101
