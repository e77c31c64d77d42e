"""The forms of Italian words. `facets.lexicon.Forms` explains each constant."""

from ..en import forms as english

HEAD_FIRST = True
# The Italian table puts words of one kind closer together than the English one does.
SYNONYM_COSINE = 0.85
PREPOSITIONS = """di, del, dello, della, dei, degli, delle, da, dal, dalla, a, al, allo, alla, ai,
    agli, alle, in, con, senza, per, su"""
CONJUNCTIONS = "e"
OPENERS = """di, in, con, a, al, allo, alla, ai, agli, alle, all', d', gusto, al gusto, al gusto di,
    a base di"""
NEGATORS_BEFORE = "non, no, senza, finto, finta, simil, eco, effetto"
NEGATORS_AFTER = "free, sintetico, sintetica"

# A plural in -e can seldom be told by its ending. Most of those are in plurals.tsv.
PLURAL_ENDINGS = {
    "i": "o",
    "ai": "aio",
    "ari": "ario",
    "ggi": "ggio",
    "gli": "glio",
    "cchi": "cchio",
    "trici": "trice",
    "isti": "ista",
    "izi": "izio",
    "isi": "isi",
    "ezze": "ezza",
    "oni": "one",
    "tori": "tore",
    "enti": "ente",
    "menti": "mento",
    "anti": "ante",
    "ali": "ale",
    "bili": "bile",
    "chi": "co",
    "ghi": "go",
    "che": "ca",
    "ghe": "ga",
    "ette": "etta",
    "elle": "ella",
    "ine": "ina",
    "ate": "ata",
}
INVARIANT_NOUNS = """occhiali, pantaloni, pantaloncini, forbici, mutande, mutandine, bretelle,
    spaghetti, spaghettini, spaghettoni, penne, pennette, fusilli, rigatoni, maccheroni, bucatini,
    linguine, tagliatelle, tagliolini, fettuccine, pappardelle, orecchiette, trofie, paccheri,
    ditalini, tortiglioni, vermicelli, capellini, lasagne, gnocchi, ravioli, tortellini, tortelloni,
    cappelletti, agnolotti, cannelloni, cereali, spinaci, pelati, latte, pesce, sale, pelle, carne,
    pane, miele, pepe, noce, dolce, rame, bikini, sushi, muesli, kiwi, wasabi, brioche, baguette,
    pochette, trousse, salopette, moquette, omelette, toilette, karate, hi, wifi,
    mini, maxi, multi, anti, taxi, safari, brindisi, analisi, crisi, oasi, tesi, sci"""
IRREGULAR_PLURALS = {
    "uomini": "uomo",
    "uova": "uovo",
    "paia": "paio",
    "lenzuola": "lenzuolo",
    "buoi": "bue",
    "ceci": "cece",
    "sandali": "sandalo",
    "semi": "seme",
    "gonne": "gonna",
    "felpe": "felpa",
}

COMPOUNDS = """t-shirt, wi-fi, usb-c, smartphone, smartwatch, extravergine, sottolio, sottaceto,
    sottovuoto, antiaderente, antiscivolo, ecopelle, similpelle, microfibra, copripiumino,
    portafoglio, portachiavi, asciugamano, asciugacapelli, aspirapolvere, lavastoviglie, reggiseno,
    girocollo, bagnoschiuma, doposole, pancarrè, fiordilatte, multicereali, senza glutine,
    gluten free"""

# Listings often drop accents, and mix in English words.
SPELLINGS = {
    **{word: english.SPELLINGS[word] for word in ("color", "gray", "multicolor")},
    "caffè": "caffe, caffé, caffe'",
    "tè": "the, thè, thé, té, te'",
    "ragù": "ragu, ragu', ragú",
    "tiramisù": "tiramisu, tiramisu'",
    "baccalà": "baccala, baccala'",
    "purè": "pure', puré",
    "yogurt": "yoghurt, iogurt",
    "würstel": "wurstel",
    "sottolio": "sott'olio",
    "sottaceto": "sott'aceto",
    "dop": "d.o.p., d.o.p",
    "igp": "i.g.p., i.g.p",
    "doc": "d.o.c., d.o.c",
    "docg": "d.o.c.g., d.o.c.g",
    "igt": "i.g.t., i.g.t",
}
DERIVED_FORMS = {
    "biologico": "bio, organic, da agricoltura biologica",
    "senza glutine": "gluten free, privo di glutine, priva di glutine, no glutine",
    "senza lattosio": "delattosato, lactose free, privo di lattosio",
    "senza zucchero": "senza zuccheri, sugar free, zero zuccheri",
    "vegano": "vegan",
    "decaffeinato": "deca, dek",
    "legno": "ligneo, lignea",
    "acciaio inox": "inox, acciaio inossidabile",
    "pelle": "vera pelle",
    "ecopelle": "similpelle, finta pelle, pelle sintetica",
    "cotone": "puro cotone",
    "lana": "pura lana",
    "elastan": "elastane, spandex, lycra",
    "a righe": "righe",
    "a quadri": "quadri, a quadretti",
    "floreale": "a fiori, fiorato",
    "rotondo": "tondo, circolare",
    "cioccolato": "cioccolata",
}
