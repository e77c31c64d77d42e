"""English colours, materials, audiences and sizes. See `facets.lexicon.Families`."""

COLORS = {
    "black": ("black, blk, bk", "ebony, onyx, jet, noir, obsidian, raven, ink, caviar"),
    "white": (
        "white, wht",
        "ivory, off white, snow, pearl, alabaster, chalk, eggshell, blanc",
    ),
    "gray": (
        "gray, gry",
        """charcoal, slate, graphite, ash, smoke, anthracite, gunmetal, pewter, heather, cement,
        concrete, carbon, granite, dove, gris, blue gray, silver gray""",
    ),
    "beige": (
        "beige",
        """cream, tan, khaki, sand, taupe, nude, natural, ecru, oatmeal, camel, champagne, stone,
        linen, bone, biscuit, almond, wheat, fawn, buff, latte, bisque, vanilla, greige, blonde""",
    ),
    "brown": (
        "brown, brn",
        """chocolate, coffee, espresso, mocha, walnut, chestnut, mahogany, cognac, caramel, bronze,
        copper, cocoa, toffee, tobacco, hazel, sienna, umber, sepia, oak, teak, pecan, cinnamon,
        tortoise, tortoiseshell, brunette, auburn, saddle, whiskey, java, hickory""",
    ),
    "red": (
        "red",
        """maroon, burgundy, crimson, scarlet, wine, ruby, cherry, brick, garnet, bordeaux, claret,
        oxblood, vermilion, cardinal, merlot, cranberry, rouge, orange red""",
    ),
    "orange": (
        "orange",
        "rust, terracotta, tangerine, apricot, peach, amber, pumpkin, mango, papaya, ginger",
    ),
    "yellow": ("yellow, ylw", "mustard, lemon, canary, ochre, saffron, maize, butter, citrine"),
    "green": (
        "green, grn",
        """olive, lime, mint, sage, emerald, jade, forest, moss, army, hunter, pistachio, seafoam,
        chartreuse, avocado, celadon, blue green, yellow green, gray green""",
    ),
    "blue": (
        "blue, blu",
        """navy, nvy, teal, turquoise, aqua, cyan, indigo, azure, sky, royal, sapphire, denim,
        aquamarine, periwinkle, petrol, midnight, chambray, ocean, bleu, gray blue""",
    ),
    "purple": (
        "purple",
        """violet, lavender, lilac, plum, mauve, amethyst, orchid, eggplant, aubergine, grape,
        mulberry, blue violet""",
    ),
    "pink": (
        "pink, pnk",
        "rose, blush, fuchsia, fuschia, magenta, coral, salmon, raspberry, flamingo, cerise",
    ),
    "gold": ("gold, golden", "brass, gilt, goldtone, rose gold, yellow gold, white gold"),
    "silver": (
        "silver, slv",
        """chrome, nickel, platinum, stainless, stainless steel, steel, aluminum, titanium,
        silvertone""",
    ),
    "clear": ("clear, transparent", "translucent, colorless, see through"),
    "multicolor": (
        "multicolor, multi, multi colored, multicolored",
        """rainbow, assorted, colorful, tie dye, mixed color, various color, multiple color,
        tricolor, rgb""",
    ),
}
COLOR_MODIFIERS = """light, dark, deep, pale, bright, soft, hot, neon, pastel, matte, gloss, glossy,
    satin, metallic, vivid, warm, cool, medium, dusty, antique, vintage, classic, solid, pure, true,
    color, colored, finish, tone, shade, print, pattern, stripe, striped, plaid, floral, brushed,
    polished, washed, new, style, set, pack, size, standard, original, other, as, shown"""

MATERIALS = {
    "wood": (
        "wood, wooden, timber",
        """oak, pine, walnut, teak, maple, birch, beech, acacia, mahogany, cedar, ash, elm, poplar,
        rosewood, rubberwood, sheesham, hardwood, plywood, mdf, fir, spruce, hickory, alder""",
    ),
    "metal": (
        "metal",
        """steel, stainless, iron, aluminum, brass, copper, bronze, zinc, titanium, nickel, chrome,
        tin, pewter, alloy, tungsten""",
    ),
    "plastic": (
        "plastic",
        """pvc, abs, acrylic, polypropylene, polyethylene, polycarbonate, polystyrene, vinyl, resin,
        melamine, hdpe, tpu, tritan""",
    ),
    "leather": ("leather", "suede, nubuck, cowhide, calfskin, lambskin, goatskin, nappa"),
    "faux leather": (
        "faux leather, leatherette, vegan leather, synthetic leather, pu leather",
        "faux suede",
    ),
    "cotton": ("cotton", "denim, pima, supima, percale, muslin, poplin, chambray"),
    "wool": ("wool, woolen", "merino, lambswool, cashmere, tweed, mohair"),
    "silk": ("silk", ""),
    "linen": ("linen", "flax"),
    "polyester": ("polyester, poly", "microfiber"),
    "nylon": ("nylon, polyamide", "cordura"),
    "rubber": ("rubber", "latex, neoprene"),
    "glass": ("glass", "borosilicate"),
    "ceramic": ("ceramic", "porcelain, stoneware, earthenware, terracotta, bone china"),
    "stone": ("stone", "marble, granite, slate, limestone, sandstone, travertine, quartz"),
    "paper": ("paper", "cardboard, cardstock, kraft"),
}

PEOPLE = {
    "women": """woman, women, womens, womans, lady, female, her, hers, wmn, wmns, misses, maternity,
        mom, mum, mother, wife, girlfriend, womenswear""",
    "men": """man, men, mens, male, him, his, gent, gentleman, guy, dad, father, husband, boyfriend,
        menswear""",
    "unisex": "unisex, gender neutral",
    "girls": "girl",
    "boys": "boy",
    "kids": """kid, kidz, child, children, childrens, youth, junior, teen, teenager, tween,
        preschool, preschooler, grade school""",
    "baby": "baby, infant, newborn, toddler, preemie",
}
ANIMALS = {
    "dog": "dog, puppy, pup, canine, doggy, doggie",
    "cat": "cat, kitten, kitty, feline",
    "horse": "horse, pony, equine, foal",
    "bird": "bird, parrot, parakeet, budgie, cockatiel, canary, finch, hummingbird",
    "fish": "fish, goldfish, betta, koi, cichlid",
    "rabbit": "rabbit, bunny",
    "chicken": "chicken, hen, chick, poultry",
    "cow": "cow, cattle, calf",
    "reptile": "reptile, lizard, gecko, snake, bearded dragon",
    "turtle": "turtle, tortoise",
    **{
        animal: animal
        for animal in (
            *("hamster", "guinea pig", "gerbil", "ferret", "chinchilla", "rat", "mouse"),
            *("squirrel", "goat", "sheep", "pig", "duck", "deer", "pet"),
        )
    },
}
MONTHS = "month, mo, mos, mth"
YEARS = "year, yr, yrs, y, age, aged"

SIZE_WORDS = {
    "s": "small, sm, sml",
    "m": "medium, med, md",
    "l": "large, lg, lrg, lge",
    "x": "extra, ex, xtra",
    "2": "double",
    "3": "triple",
    "": "size, sized, sz",
}
