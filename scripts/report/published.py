"""What the papers report, under the keys of our metrics, with each row's printed name."""

# Hartung et al. (2017), Table 2: P@1 and P@5.
SELECTION = {
    "adjective": ("Adjective", 0.33, 0.50),
    "noun": ("Noun", 0.03, 0.10),
    "addition": ("Addition", 0.24, 0.45),
    "weighted_addition": ("Weighted addition", 0.33, 0.51),
    "multiplication": ("Multiplication", 0.00, 0.02),
    "adjective_dilation": ("Adjective dilation", 0.06, 0.18),
    "noun_dilation": ("Noun dilation", 0.33, 0.51),
    "full_additive_noun": ("Full additive, noun weighted", 0.33, 0.54),
    "full_additive_adjective": ("Full additive, adjective weighted", 0.46, 0.71),
    "full_additive": ("Full additive, both weighted", 0.56, 0.75),
    "tensor_product": ("Trained tensor product", 0.44, 0.57),
    "c_lda": ("C-LDA (quoted)", 0.09, None),
    "l_lda": ("L-LDA (quoted)", 0.16, None),
}

# Its Figure 1: those values of P@1 that the text of section 4.3 states or implies.
SUBSETS = {
    "core": {"all": 0.82, "zero_shot": 0.68},
    "selected": {},
    "measurable": {"all": 0.64, "subset": 0.72},
    "property": {"all": 0.64, "subset": 0.64, "zero_shot": 0.32},
}
REGIMES = {"all": "Trained on all", "subset": "Trained on the subset", "zero_shot": "Zero-shot"}

# Its Table 3: Spearman's ρ in each of these spaces.
SPACES = ("word2vec", "M&L-BoW", "M&L-Topic", "C-LDA")
SIMILARITY = {
    "multiplication": ("Multiplication", 0.36, 0.46, 0.25, 0.28),
    "addition": ("Addition", 0.48, 0.36, 0.37, 0.19),
    "weighted_addition": ("Weighted addition (0.88, 0.12)", 0.42, 0.44, 0.38, None),
    "weighted_addition_60_40": ("Weighted addition (0.60, 0.40)", 0.47, None, None, None),
    "full_additive": ("Full additive, trained on Core", 0.50, None, None, None),
}

# Magnini et al. (2018), Table 2: per cent of heads.
POSITIONS = {
    "first_single": ("First, one token", 72.48),
    "first_multi": ("First, several tokens", 9.17),
    "later_single": ("Not first, one token", 17.89),
    "later_multi": ("Not first, several tokens", 0.46),
}

# Its Table 3: accuracy, precision, recall and F1.
HEADS = {
    "first_token": ("First token", 83.74, 70.29, 70.24, 70.27),
    "root": ("spaCy's root", 78.47, 62.70, 62.67, 62.67),
    "words": ("a) word vectors", 84.06, 74.10, 65.18, 69.28),
    "words_features": ("b) a + gazetteer features", 85.17, 75.76, 66.50, 70.76),
    "words_characters": ("c) a + characters", 85.21, 76.24, 66.28, 70.79),
    "words_features_crf": ("d) b + CRF", 88.07, 78.57, 77.67, 78.09),
    "words_features_crf_characters": ("e) d + characters", 88.59, 80.58, 78.62, 79.58),
}
