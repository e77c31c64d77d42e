"""The English words that the parse rules know by name."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEGATORS = _words("not n't n’t nt never no none neither nor hardly scarcely without")
RELATIVE_PRONOUNS = _words("which that who")
PRONOUNS = _words("i you he she it we they me him her us them this these those that there what")
# "Most of the rooms were clean" is about the rooms.
PARTITIVES = _words(
    "all any both couple each few half lot lots majority many most much neither none one plenty "
    "rest several some three two"
)
# Their negation reaches their complement: "does not have a bright screen".
TRANSPARENT_VERBS = _words(
    "am are be been being is was were 's ’s 're ’re 'm ’m have has had get gets got make makes "
    "made think thought believe find found consider call say offer offers provide provides"
)
LINKING_VERBS = _words(
    "look looks looked feel feels felt taste tastes tasted smell smells smelled sound sounds "
    "sounded seem seems seemed stay stays stayed remain remains remained become becomes became "
    "get gets got arrive arrives arrived come comes came run runs ran work works worked"
)
# Adjectives that parsers take for adverbs: "the microphone works great".
FLAT_ADVERBS = _words("bad better fine good great hot nice ok okay perfect slow")
# They take an adjective and deny it.
DENYING_PHRASES = {"far": "from", "anything": "but", "less": "than", "no": "longer"}
# After these, "it" is the thing and not its buyer.
ACQUIRING_VERBS = _words("bought chose got had ordered received tried")
# A participle says little without these: "well made", "reasonably priced".
MANNER_ADVERBS = _words("badly beautifully cheaply nicely perfectly poorly reasonably well")
DEGREE_ADVERBS = MANNER_ADVERBS | _words(
    "completely extremely fairly overly pretty quite rather slightly somewhat too very"
)
# After "is", these describe a state, where most participles report an event.
STATE_PARTICIPLES = _words(
    "advanced baked balanced bent bloated blurred broken bruised burned burnt charred chilled "
    "chipped clogged closed cluttered complicated congested corroded cracked cramped creased "
    "crooked crowded crushed curved damaged dated dedicated delayed dented detailed disappointed "
    "discolored disorganized distorted dried exhausted experienced faded flawed frayed fried "
    "frozen hurried inflated jammed limited melted muffled muted organized outdated packed padded "
    "pixelated polished refined relaxed ripped rounded ruined rushed rusted scratched scuffed "
    "seasoned shattered skilled smashed soaked sophisticated spoiled spoilt stained stretched "
    "striped stuck talented tangled tired torn twisted varied warped wilted worn wrinkled"
)
# Nouns that give a colour, material, pattern or shape to the noun after them.
DESCRIPTIVE_NOUNS = _words(
    "amber aqua beige black blue blush bronze brown burgundy charcoal coral crimson cyan emerald "
    "fuchsia gold gray green grey indigo ivory khaki lavender lilac magenta maroon mauve navy "
    "pink purple red scarlet silver tan taupe teal turquoise violet white yellow "
    "acrylic alloy aluminium aluminum bamboo brass brick burlap canvas cardboard cashmere cedar "
    "ceramic chenille chiffon chrome clay concrete copper corduroy cork cotton crystal denim "
    "enamel fabric felt fiberglass flannel fleece foam fur glass granite hardwood iron jute lace "
    "latex leather linen mahogany marble merino mesh metal microfiber neoprene nylon oak pewter "
    "pine plastic platinum plywood polyester porcelain rattan rayon resin rubber satin silicone "
    "silk spandex steel stone stoneware suede teak terracotta tin titanium tweed velvet vinyl "
    "wicker wood wool "
    "argyle camo camouflage chevron floral gingham herringbone houndstooth paisley pinstripe "
    "plaid stripe tartan "
    "hexagon octagon oval rectangle round square triangle"
)
TWO_WORD_MODIFIERS = frozenset(
    {
        *("brand new", "cast iron", "faux fur", "faux leather", "old fashioned", "polka dot"),
        *("rose gold", "stainless steel", "sterling silver", "top notch", "user friendly"),
        *("wrought iron", "navy blue", "royal blue", "sky blue", "hot pink", "olive green"),
        *(
            f"{shade} {color}"
            for shade in ("dark", "light", "pale")
            for color in ("blue", "brown", "gray", "green", "grey", "pink", "purple", "red")
        ),
    }
)
# What is said of "the texture of the sauce" is said of the sauce.
ATTRIBUTE_NOUNS = _words(
    "color colour flavor flavour material pattern scent shade shape size smell style taste "
    "temperature texture weight"
)
