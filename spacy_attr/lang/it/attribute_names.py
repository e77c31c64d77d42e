"""What Italian shops call their attributes. See `facets.lexicon.AttributeNames`.

English names count too.
"""

from ..en import attribute_names as english

_NAMES = {
    "BRAND": "produttore, fabbricante",
    "MODEL": "modello, codice modello, numero modello, numero di modello, linea, serie",
    "AUDIENCE": "genere, sesso, pubblico, destinatario, fascia d'età, fascia di età, animale",
    "COLOR": "tinta, tonalità",
    "PATTERN": "motivo, fantasia, stampa",
    "MATERIAL": "composizione",
    "SHAPE": "forma",
    "SIZE": "taglia, misura, numero di scarpe",
    "FIT": "vestibilità, scollo, scollatura, manica, lunghezza manica",
    "STYLE": "stile",
    "DIMENSIONS": "dimensioni, dimensione, dimensions",
    "COUNT": "quantità, pezzi, numero pezzi, pezzi per confezione",
    "CAPACITY": "memoria, capienza",
    "POWER": "alimentazione",
    "SPECIFICATION": "specifiche, specifiche tecniche",
    "SCENT": "profumo",
    "FORM": "formato",
    "PREPARATION": "preparazione, cottura, lavorazione, tostatura",
    "DIET": "dieta, regime alimentare",
    "ORIGIN": "origine, provenienza, paese, paese di origine, paese d'origine",
    "COMPATIBILITY": "compatibilità, compatibile con",
    "PURPOSE": "uso, utilizzo, occasione, scopo, destinazione d'uso",
    "INGREDIENT": "ingredients",
    "FEATURE": "features",
    "CONDITION": "condizione, stato",
}
FIRST_WORDS = {
    "BRAND": "marca, marchio",
    "COLOR": "colore",
    "MATERIAL": "materiale, tessuto",
    "DIMENSIONS": "lunghezza, larghezza, altezza, profondità, diametro, spessore",
    "WEIGHT": "peso",
    "CAPACITY": "capacità",
    "POWER": "potenza, tensione, voltaggio, wattaggio",
    "FLAVOR": "gusto, sapore",
    "SCENT": "fragranza, profumazione",
    "INGREDIENT": "ingrediente",
    "FEATURE": "caratteristica",
}

NAMES = {
    kind: f"{english.NAMES.get(kind, '')}, {_NAMES.get(kind, '')}"
    for kind in english.NAMES | _NAMES
}
LAST_WORDS = english.LAST_WORDS
FILLERS = f"""nome, tipo, prodotto, articolo, principale, netto, lordo, totale, di, del, della,
    {english.FILLERS}"""
COUNTERS = f"numero di, n di, {english.COUNTERS}"
