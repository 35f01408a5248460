"""Lists of the synonyms and opposites that are common in news."""

from newsline_models.lexicon.wordlists import wordset

# Word vectors put opposites as close together as synonyms, so opposites are listed here. Each pair
# has two sides, and the words on one side are synonyms.
OPPOSITES = [
    (wordset(one), wordset(other))
    for one, other in (
        (
            "advance climb gain go_up grow increase jump rally rise soar surge",
            "decline decrease dip dive drop fall go_down lose plummet plunge shed shrink sink "
            "slide slip slump tumble",
        ),
        ("boost hike increase lift raise upgrade", "cut downgrade lower reduce slash trim"),
        ("acquire buy purchase take_over takeover", "divest offload sell sell_off"),
        (
            "open reopen restart resume",
            "close close_down halt idle shut shut_down shutdown suspend",
        ),
        ("begin commence start", "complete conclude end finish stop"),
        ("appoint hire name recruit", "dismiss fire lay_off layoff oust sack"),
        ("join", "depart leave quit resign step_down"),
        ("accept approve back clear endorse", "block refuse reject turn_down veto"),
        ("admit acknowledge concede confirm", "deny dispute"),
        ("win", "lose"),
        ("profit", "lose"),
        ("arrive land", "depart leave take_off takeoff"),
        ("arrest detain", "free release"),
        ("convict", "acquit"),
        ("debut introduce launch release roll_out unveil", "discontinue recall withdraw"),
        ("order", "cancel"),
        ("import", "export"),
        ("lend", "borrow"),
        ("expand widen", "narrow shrink"),
        ("strengthen", "weaken"),
        ("praise", "condemn criticise criticize"),
        ("support", "oppose"),
    )
]
# Synonyms that WordNet lacks or ranks low.
SYNONYMS = [
    wordset(words)
    for words in (
        "dead death die pass_away perish",
        "assassinate gun_down homicide kill murder slay",
        "hurt injure injury wound",
        "beat defeat triumph victory win",
        "blaze fire wildfire",
        "blast blow_up explode explosion",
        "earthquake quake temblor tremor",
        "damage destroy devastate wreck",
        "heist rob robbery steal theft",
        "charge indict",
        "lawsuit litigation sue suit",
        "inquiry investigate investigation probe",
        "accord agree agreement deal pact",
        "bid offer",
        "fine penalise penalize penalty",
        "delay postpone push_back put_off",
        "abandon call_off cancel scrap",
        "fix mend patch repair",
        "deliver hand_over handover",
        "strike stoppage walk_out walkout",
        "combine merge merger",
        "keep retain",
        "post report",
        "axe cut eliminate lay_off layoff shed",
    )
]
# All the synonym sets, arranged so that the opposite of SIDES[n] is SIDES[n ^ 1].
SIDES = [side for pair in (*OPPOSITES, *((s, wordset("")) for s in SYNONYMS)) for side in pair]

# Each of these nouns is replaced by the first word on its line: "mill" becomes "factory".
THINGS = {
    word: line.split()[0]
    for line in (
        "factory facility mill plant refinery smelter",
        "aircraft aeroplane airliner airplane jet jetliner plane",
        "car automobile vehicle",
        "ship vessel",
        "phone handset smartphone",
        "job employee staff worker workforce",
        "profit earning earnings income",
        "revenue turnover",
        "forecast guidance outlook",
        "stock share",
        "company business firm",
        "unit division subsidiary",
        "store outlet shop",
        "contract accord agreement deal pact",
        "investigation inquiry probe",
        "lawsuit suit",
        "film movie",
    )
    for word in line.split()
}
# These verbs are symmetric: "X met Y" means the same as "Y met X".
MUTUAL = wordset(
    "agree ally clash collaborate collide combine compete divorce face fight join marry meet merge "
    "negotiate partner play settle sign speak talk team work"
)
