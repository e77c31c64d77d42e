"""How English writes measures and counts. `facets.lexicon.Measures` explains each constant."""

THOUSANDS_MARK = ","

UNITS = {
    "microgram": "microgram, micrograms",
    "milligram": "milligram, milligrams",
    "gram": "gram, grams, gramme, grammes, gm, gms, grs, grm",
    "kilogram": "kgs, kilo, kilos, kilogram, kilograms",
    "ounce": "ounce, ounces, ozs, onz, oz wt, wt oz",
    "pound": "pound, pounds",
    "milliliter": "mls, milliliter, milliliters, millilitre, millilitres",
    "centiliter": "centiliter, centiliters, centilitre, centilitres",
    "liter": "ltr, ltrs, liter, liters, litre, litres",
    "fluid_ounce": """fluid ounce, fluid ounces, fluid oz, fl ounce, fl ounces, oz fl, fz, fl,
        us fl oz""",
    "teaspoon": "tsp, teaspoon, teaspoons",
    "tablespoon": "tbsp, tablespoon, tablespoons",
    "cup": "cup, cups",
    "pint": "pint, pints",
    "quart": "qt, qts, quart, quarts",
    "gallon": "gal, gals, gallon, gallons",
    "cubic_inch": "cu in, cubic inch, cubic inches, in3",
    "cubic_foot": "cu ft, cuft, cubic foot, cubic feet, cubic ft, cu feet, ft3",
    "millimeter": "millimeter, millimeters, millimetre, millimetres",
    "centimeter": "cms, centimeter, centimeters, centimetre, centimetres",
    "meter": "mtr, mtrs, meter, meters, metre, metres",
    "inch": "in, ins, inch, inches",
    "foot": "foot, feet",
    "yard": "yd, yds, yard, yards",
    "megabyte": "megabyte, megabytes",
    "gigabyte": "gig, gigs, gigabyte, gigabytes",
    "terabyte": "terabyte, terabytes",
    "watt": "watt, watts",
    "kilowatt": "kilowatt, kilowatts",
    "horsepower": "hp, horsepower",
    "volt": "volt, volts",
    "ampere_hour": "amp hour, amp hours",
}
WHOLE_UNITS = "pint, quart, gallon, liter, litre, pound, kilo"

_ONES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = (
    *("ten", "eleven", "twelve", "thirteen", "fourteen"),
    *("fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")

NUMBERS = {
    **{word: number for number, word in enumerate((*_ONES, *_TEENS), 1)},
    **{
        f"{tens} {ones}".strip(): 10 * i + j
        for i, tens in enumerate(_TENS, 2)
        for j, ones in enumerate(("", *_ONES))
    },
    **{f"{word} hundred": 100 * number for number, word in enumerate(_ONES, 1)},
    **{f"{word} thousand": 1000 * number for number, word in enumerate(_ONES, 1)},
    **dict.fromkeys(("a", "an"), 1),
    **dict.fromkeys(("hundred", "a hundred"), 100),
    **dict.fromkeys(("thousand", "a thousand"), 1000),
    **dict.fromkeys(("half", "a half", "one half", "half a", "half an"), 0.5),
    **dict.fromkeys(("quarter", "a quarter", "one quarter", "quarter of a", "quarter of an"), 0.25),
    **dict.fromkeys(("three quarter", "three quarters"), 0.75),
}
COUNTS = {
    **dict.fromkeys(("single", "single pack"), 1),
    **dict.fromkeys(("pair", "a pair", "twin pack", "twinpack", "double pack", "duo pack"), 2),
    **dict.fromkeys(("triple pack", "tri pack", "trio"), 3),
    "1 pair": 1,
}
DOZENS = "dozen, dozens, doz, dz"
AND_A_HALF = "and a half, and one half"
TIMES = "by"
TO = "to"
OF = "of"
TOTAL = "total"
PACKS = """pack, packs, pk, pks, pck, pak, pkg, package, packages, multipack, set, sets, box, boxes,
    case, cases, lot, bundle, carton, cartons, value pack, per pack, per box, per case"""
PIECES = """count, counts, ct, cnt, piece, pieces, pc, pcs, pce, unit, units, ea, each, qty,
    pairs, prs, bottle, bottles, can, cans, bag, bags, jar, jars, tin, tins, tube, tubes, bars,
    rolls, pouches, packet, packets, pouch, canister, canisters, sachets, pods, capsules,
    tablets, sheets"""
AXES = "long, wide, high, tall, deep, thick, length, width, height, depth, dia, diameter, diagonal"
