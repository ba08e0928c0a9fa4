"""Text as a search compares it: "o'brien" finds O'Brien, "nguyen" Nguyễn, and "gross" Groß."""

# ruff: noqa: RUF001 (letters that look alike are the subject)

# Each plain letter with its accented forms. MicroPython knows neither accents nor other scripts' capitals.
_FAMILIES = (
    "aÀÁÂÃÄÅàáâãäåĀāĂăĄąǍǎḀḁẠạẢảẤấẦầẨẩẪẫẬậẮắẰằẲẳẴẵẶặ",
    "bḂḃḄḅḆḇ",
    "cÇçĆćĈĉĊċČčḈḉ",
    "dĎďḊḋḌḍḎḏḐḑḒḓđĐðÐ",
    "eÈÉÊËèéêëĒēĔĕĖėĘęĚěḔḕḖḗḘḙḚḛḜḝẸẹẺẻẼẽẾếỀềỂểỄễỆệəƏ",
    "fḞḟ",
    "gĜĝĞğĠġĢģḠḡ",
    "hĤĥḢḣḤḥḦḧḨḩḪḫẖħĦ",
    "iÌÍÎÏìíîïĨĩĪīĬĭĮįİǏǐḬḭḮḯỈỉỊịı",
    "jĴĵ",
    "kĶķḰḱḲḳḴḵ",
    "lĹĺĻļĽľḶḷḸḹḺḻḼḽłŁ",
    "mḾḿṀṁṂṃ",
    "nÑñŃńŅņŇňṄṅṆṇṈṉṊṋ",
    "oÒÓÔÕÖòóôõöŌōŎŏŐőƠơǑǒṌṍṎṏṐṑṒṓỌọỎỏỐốỒồỔổỖỗỘộỚớỜờỞởỠỡỢợøØ",
    "pṔṕṖṗ",
    "rŔŕŖŗŘřṘṙṚṛṜṝṞṟ",
    "sŚśŜŝŞşŠšȘșṠṡṢṣṤṥṦṧṨṩ",
    "tŢţŤťȚțṪṫṬṭṮṯṰṱẗ",
    "uÙÚÛÜùúûüŨũŪūŬŭŮůŰűŲųƯưǓǔǕǖǗǘǙǚǛǜṲṳṴṵṶṷṸṹṺṻỤụỦủỨứỪừỬửỮữỰự",
    "vṼṽṾṿ",
    "wŴŵẀẁẂẃẄẅẆẇẈẉẘ",
    "xẊẋẌẍ",
    "yÝýÿŶŷŸẎẏẙỲỳỴỵỶỷỸỹ",
    "zŹźŻżŽžẐẑẒẓẔẕ",
)
_SPELLED = {"ß": "ss", "ẞ": "ss", "æ": "ae", "Æ": "ae", "œ": "oe", "Œ": "oe", "þ": "th", "Þ": "th"}
_GREEK_AND_CYRILLIC = ("αάΆ", "εέΈ", "ηήΉ", "ιίϊΐΊ", "οόΌ", "υύϋΎ", "ωώΏ", "σς", "еёЁ")
_CAPITALS = ((0x391, 0x3A9, 32), (0x400, 0x40F, 80), (0x410, 0x42F, 32))  # first, last, step to the small
_APOSTROPHES = "\u2018\u2019\u02bb\u02bc\u00b4"
_DASHES = "\u2010\u2011\u2013\u00a0"


def folded(text: str) -> str:
    """In lower case, without accents or apostrophes, and with spaces for other punctuation."""
    if len(text.encode()) != len(text):
        text = "".join([letter if letter < "\x80" else _plain(letter) for letter in text])
    return text.lower().replace("'", "").replace("`", "").replace("-", " ").replace(",", " ")


def _plain(letter: str) -> str:
    if letter in _APOSTROPHES or "\u0300" <= letter <= "\u036f":
        return ""
    for families in (_FAMILIES, _GREEK_AND_CYRILLIC):
        for family in families:
            if letter in family:
                return family[0]
    for first, last, step in _CAPITALS:
        if first <= ord(letter) <= last:
            return chr(ord(letter) + step)
    return " " if letter in _DASHES else _SPELLED.get(letter, letter)
