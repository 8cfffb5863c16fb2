"""JSON is nearly YAML. This respells what a YAML reader would refuse or misread."""

import re

# Escapes that YAML lacks, then characters that it forbids or takes for line breaks.
_NOT_YAML = (
    rb"\\\\|\\/|\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u[dD][89a-fA-F].."
    rb"|\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xa8\xa9]|\xef\xbb\xbf|\xef\xbf[\xbe\xbf]"
)
_JSON_START = re.compile(rb"""(?:---|\s|#[^\r\n]*)*+(?=(?:\[\s*)?\{\s*")""")


def json_as_yaml(data: bytes) -> bytes:
    """The same JSON, in a spelling that is YAML too. Other text is returned as it is."""
    opening = _JSON_START.match(data)
    if not opening or not re.search(_NOT_YAML, data):
        return data
    import json

    def respell(found: re.Match[bytes]) -> bytes:
        character: str = json.loads(b'"%s"' % found[0])
        if character == "/" or character > "\uffff":
            return character.encode()
        if "\ud800" <= character <= "\udfff":
            return rb"\ufffd"  # half a pair, as kubectl reads it
        return found[0] if character == "\\" else rb"\u%04x" % ord(character)

    try:  # Latin-1 has one character per byte, so that positions carry over
        _, end = json.JSONDecoder().raw_decode(data.decode("latin-1"), opening.end())
    except (ValueError, RecursionError):
        return data
    return (
        data[: opening.end()] + re.sub(_NOT_YAML, respell, data[opening.end() : end]) + data[end:]
    )


def is_json(data: bytes, start: int, end: int) -> bool:
    """Whether the document starts as JSON does."""
    return bool(_JSON_START.match(data, start, end))
