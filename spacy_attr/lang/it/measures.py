"""How Italian writes measures and counts. `facets.lexicon.Measures` explains each constant."""

UNITS = {
    "microgram": "microgrammi",
    "milligram": "milligrammo, milligrammi",
    "gram": "grammo, grammi, grs, gram, grams",
    "hectogram": "etto, etti",
    "kilogram": "chilo, chili, kilo, kili, chilogrammo, chilogrammi, kilogrammi",
    "ounce": "oncia, once",
    "pound": "libbra, libbre",
    "milliliter": "millilitro, millilitri",
    "centiliter": "centilitro, centilitri",
    "deciliter": "decilitro, decilitri",
    "liter": "litro, litri, ltr, lit",
    "gallon": "gallone, galloni",
    "millimeter": "millimetro, millimetri",
    "centimeter": "centimetro, centimetri",
    "meter": "mt, metro, metri",
    "inch": "pollice, pollici, inch",
    "megabyte": "megabyte",
    "gigabyte": "giga, gigabyte",
    "terabyte": "tera, terabyte",
    "watt": "watt",
    "kilowatt": "kilowatt, chilowatt",
    "metric_horsepower": "cv",
    "horsepower": "hp",
    "volt": "volt",
}
WHOLE_UNITS = "litro, chilo, etto"

_ONES = ("uno", "due", "tre", "quattro", "cinque", "sei", "sette", "otto", "nove")
_TEENS = (
    *("dieci", "undici", "dodici", "tredici", "quattordici"),
    *("quindici", "sedici", "diciassette", "diciotto", "diciannove"),
)
_TENS = ("venti", "trenta", "quaranta", "cinquanta", "sessanta", "settanta", "ottanta", "novanta")
_BELOW_100 = {
    **{word: number for number, word in enumerate((*_ONES, *_TEENS), 1)},
    **{
        (tens[:-1] if ones in ("uno", "otto") else tens) + ones: 10 * i + j
        for i, tens in enumerate(_TENS, 2)
        for j, ones in enumerate(("", *_ONES))
    },
}

NUMBERS = {
    **_BELOW_100,
    **{
        f"{hundreds}cento{rest}": 100 * i + number
        for i, hundreds in enumerate(("", *_ONES[1:]), 1)
        for rest, number in (("", 0), ("venticinque", 25), ("cinquanta", 50))
    },
    **dict.fromkeys(("un", "una"), 1),
    **dict.fromkeys(("mezzo", "mezza"), 0.5),
    **dict.fromkeys(("un quarto di", "quarto di"), 0.25),
    "tre quarti di": 0.75,
    "mille": 1000,
}
COUNTS = {
    **dict.fromkeys(("singolo", "singola", "confezione singola", "1 paio"), 1),
    **dict.fromkeys(("paio", "un paio", "coppia", "bipack", "bi pack", "confezione doppia"), 2),
    **dict.fromkeys(("tris", "tripack", "tri pack", "confezione tripla"), 3),
}
DOZENS = "dozzina, dozzine"
AND_A_HALF = "e mezzo, e mezza"
TIMES = "per"
TO = "a"
OF = "da, di"
TOTAL = "totale"
PACKS = """confezione, confezioni, conf, cf, pacco, pacchi, pacchetti, scatola, scatole, cartone,
    cartoni, cassa, casse, set, kit, lotto, pack, multipack, box"""
PIECES = """pezzo, pezzi, pz, pzz, pcs, unita, paia, bottiglia, bottiglie, bott, lattina, lattine,
    vasetto, vasetti, barattoli, busta, buste, bustine, filtri, capsule, cialde, compresse, rotoli,
    flaconi, brick, brik, porzioni, monoporzioni, fogli"""
AXES = """p, lunghezza, larghezza, altezza, profondita, diametro, diam, spessore, lungo, largo,
    alto, lung, larg, alt, prof"""
