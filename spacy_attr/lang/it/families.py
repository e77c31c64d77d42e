"""Italian colours, materials, audiences and sizes. See `facets.lexicon.Families`.

Italian listings are full of English words, so those count too.
"""

from ..en import families as english

_COLORS = {
    "black": ("nero, nera, neri, nere", "ebano, onice, corvino"),
    "white": ("bianco, bianca", "avorio, panna, perla, latte, neve, ghiaccio, gesso, candido"),
    "gray": (
        "grigio, grigia, grigi, grigie",
        "antracite, ardesia, grafite, cenere, fumo, piombo, cemento, canna di fucile, peltro",
    ),
    "beige": (
        "beige",
        "crema, sabbia, tortora, cammello, naturale, corda, cachi, kaki, talpa, carne, biscotto",
    ),
    "brown": (
        "marrone, marroni, marron",
        """bruno, castano, castagna, cioccolato, caffè, moka, moro, testa di moro, cuoio, nocciola,
        noce, mogano, tabacco, bronzo, rame, caramello, rovere, wenge, cacao, cannella""",
    ),
    "red": (
        "rosso, rossa, rossi, rosse",
        """bordò, granata, rubino, ciliegia, mattone, amaranto, scarlatto, cremisi,
        vinaccia, borgogna, vermiglio, rossastro""",
    ),
    "orange": ("arancione, arancio", "arancia, ruggine, albicocca, pesca, ambra, mandarino, zucca"),
    "yellow": ("giallo, gialla, gialli, gialle", "senape, limone, ocra, paglierino, zafferano"),
    "green": (
        "verde, verdi",
        """oliva, militare, menta, salvia, smeraldo, giada, muschio, pistacchio, verdone,
        verdino, verdastro""",
    ),
    "blue": (
        "blu",
        """azzurro, azzurra, azzurri, azzurre, celeste, turchese, indaco, petrolio, ottanio, avio,
        zaffiro, acquamarina, bluette, carta da zucchero, ciano, oltremare, turchino, bluastro""",
    ),
    "purple": (
        "viola",
        "lilla, lavanda, prugna, malva, glicine, melanzana, violetto, porpora, ametista",
    ),
    "pink": ("rosa", "fucsia, fuxia, cipria, corallo, salmone, rosato, lampone, ciclamino"),
    "gold": ("oro, dorato, dorata", "ottone, oro rosa"),
    "silver": (
        "argento, argentato, argentata",
        "cromo, cromato, acciaio, inox, platino, alluminio",
    ),
    "clear": ("trasparente", "incolore, traslucido"),
    "multicolor": (
        "multicolore",
        "arcobaleno, variopinto, colorato, colorata, colori assortiti, colori misti, vari colori",
    ),
}
_MATERIALS = {
    "wood": (
        "legno",
        "rovere, quercia, pino, noce, faggio, betulla, abete, acero, frassino, mogano, compensato",
    ),
    "metal": ("metallo", "acciaio, inox, ferro, ghisa, alluminio, ottone, rame, bronzo, titanio"),
    "plastic": ("plastica", "polipropilene, polietilene, policarbonato, resina, acrilico, vinile"),
    "leather": ("pelle, cuoio", "camoscio, scamosciato, nabuk, vitello"),
    "faux leather": ("ecopelle, similpelle, finta pelle, pelle sintetica", ""),
    "cotton": ("cotone", "popeline, percalle, mussola"),
    "wool": ("lana", "merinos, cachemire"),
    "silk": ("seta", ""),
    "linen": ("lino", ""),
    "polyester": ("poliestere", "microfibra"),
    "nylon": ("poliammide", ""),
    "rubber": ("gomma", "lattice, caucciù"),
    "glass": ("vetro", "borosilicato"),
    "ceramic": ("ceramica", "porcellana, gres, maiolica"),
    "stone": ("pietra", "marmo, granito, ardesia, travertino, quarzo"),
    "paper": ("carta", "cartone, cartoncino"),
}
_PEOPLE = {
    "women": "donna, donne, femminile, femmina, signora, lei, mamma, premaman",
    "men": "uomo, uomini, maschile, maschio, lui, papà",
    "girls": "bambina, bimba, ragazza, ragazzina",
    "boys": "ragazzo, ragazzino, maschietto",
    "kids": "bambino, bimbo, adolescente",
    "baby": "neonato, neonata, bebè, lattante, prima infanzia",
}
_ANIMALS = {
    "dog": "cane, cani, cagnolino, cucciolo",
    "cat": "gatto, gatta, gattino, felino",
    "horse": "cavallo, puledro",
    "bird": "uccello, uccellino, pappagallo, canarino, cocorita",
    "fish": "pesce, pesci",
    "rabbit": "coniglio",
    "chicken": "gallina, pollo, pulcino",
    "cow": "mucca, bovino",
    "reptile": "rettile",
    "turtle": "tartaruga",
    "hamster": "criceto",
    "guinea pig": "cavia, porcellino d'india",
    "ferret": "furetto",
    "goat": "capra",
    "sheep": "pecora",
    "pig": "maiale, suino",
    "pet": "animale, animali domestici",
}
_SIZE_WORDS = {
    "s": "piccolo, piccola, piccoli, piccole",
    "m": "medio, media, medi, medie",
    "l": "grande, grandi",
    "2": "doppia",
    "3": "tripla",
    "": "taglia, tg, misura",
}


def _join(own: dict[str, str], borrowed: dict[str, str]) -> dict[str, str]:
    return {key: f"{own.get(key, '')}, {terms}" for key, terms in borrowed.items()}


def _join_both(own: dict[str, tuple[str, str]], borrowed: dict) -> dict[str, list[str]]:
    return {key: list(map(", ".join, zip(own[key], both))) for key, both in borrowed.items()}


COLORS = _join_both(_COLORS, english.COLORS)
COLOR_MODIFIERS = f"""chiaro, chiara, scuro, scura, acceso, pallido, intenso, opaco, lucido,
    satinato, pastello, fluo, metallizzato, antico, colore, tinta, unita, fantasia,
    {english.COLOR_MODIFIERS}"""
MATERIALS = _join_both(_MATERIALS, english.MATERIALS)
PEOPLE = _join(_PEOPLE, english.PEOPLE)
ANIMALS = _join(_ANIMALS, english.ANIMALS)
MONTHS = "mese, mesi"
YEARS = "anno, anni"
SIZE_WORDS = _join(_SIZE_WORDS, english.SIZE_WORDS)
