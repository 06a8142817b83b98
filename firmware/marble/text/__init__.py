"""These functions mark a text for the catalogue and give it in the player's language, without allocating.

The English text is the key, so English needs no catalogue. `languages.choose` puts another language in use.
"""


class _Catalogue:
    texts: "dict[str, str]" = {}
    by_context: "dict[str, dict[str, str]]" = {}
    plurals: "dict[str, tuple[str, ...]]" = {}
    forms = b""  # the plural form of each count below 200; larger counts go by their last two digits


def tr(text: str) -> str:
    return _Catalogue.texts.get(text, text)


def tr_in(context: str, text: str) -> str:
    """The context tells apart two meanings of one English text."""
    texts = _Catalogue.by_context.get(context)
    return texts.get(text, text) if texts else text


def tr_n(one: str, many: str, count: int) -> str:
    forms = _Catalogue.plurals.get(one)
    if forms:
        return forms[_Catalogue.forms[count if count < 200 else 100 + count % 100]]
    return one if count == 1 else many


def later(text: str) -> str:
    """This only marks a text, which `tr` translates when it is shown."""
    return text


def use(
    texts: "dict[str, str]",
    by_context: "dict[str, dict[str, str]]",
    plurals: "dict[str, tuple[str, ...]]",
    forms: bytes,
) -> None:
    _Catalogue.texts = texts
    _Catalogue.by_context = by_context
    _Catalogue.plurals = plurals
    _Catalogue.forms = forms


def module_path(tag: str) -> str:
    """The build puts all of one language in this file."""
    return f"marble/assets/language_{tag.replace('-', '_')}.py"
