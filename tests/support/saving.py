"""The ways in which editors save, and people type, the same text."""

import textwrap

JAPANESE = "\u5ddd\u306e\u30bf\u30a4\u30eb\u8868"  # in cp932 its last byte is a backslash


def curly(text):
    parts = text.split('"')
    return parts[0] + "".join("\u201c\u201d"[n % 2] + part for n, part in enumerate(parts[1:]))


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "cp932": lambda text: f"# {JAPANESE}\n{curly(text)}".encode("cp932"),
    "cp1252": lambda text: f"# r\u00e8gles\n{curly(text)}".encode("cp1252"),
    "cp1251": lambda text: f"# \u0440\u0435\u043a\u0430\n{text}".encode("cp1251"),
    "curly quotes": curly,
    "indented": lambda text: textwrap.indent(text, "    "),
    "indented by tabs": lambda text: textwrap.indent(text, "\t"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "all full-width": lambda text: text.translate({c: c + 0xFEE0 for c in range(33, 127)} | {32: 0x3000}),
}
