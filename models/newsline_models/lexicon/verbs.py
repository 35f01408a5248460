"""Classes of verbs, mostly by what they imply about the event that follows them."""

from newsline_models.lexicon.wordlists import wordset

REPORTING = wordset(
    "acknowledge add admit announce argue assert call cite claim comment complain conclude confirm "
    "declare deny describe disclose emphasise emphasize estimate explain indicate insist note "
    "predict quote remark reply report respond reveal say state stress suggest tell tweet warn "
    "write"
)
# The event after these is intended but has not happened yet: "plans to close".
PLANNING = wordset(
    "agree aim arrange commit decide due expect go intend offer order plan pledge poise prepare "
    "postpone promise ready schedule set slate vote vow"
)
# The decision is itself the news, so the event after these counts as done: "agreed to buy".
DECIDING = wordset("agree choose decide opt")
# These give an event a time, or a new time: "postponed the vote to May".
SCHEDULING = wordset(
    "adjourn bring defer delay expect extend fix move plan postpone push put reschedule schedule "
    "set shift slate"
)
APPOINTING = wordset("appoint elect hire name nominate pick promote recruit select tap")
# These end a plan. They report something that happened, and deny nothing: "scrapped the launch".
CANCELLING = wordset("abandon abort axe call_off cancel ditch drop scrap shelve terminate")
# The event after these may never happen: "hopes to close".
HEDGING = wordset(
    "allege ask attempt believe bid call consider demand discuss doubt encourage explore eye fear "
    "hope invite like likely look mull need negotiate propose push recommend request rumor rumour "
    "seek speculate struggle suggest suspect think threaten try unlikely urge want weigh wish"
)
# The event after these did not or will not happen: "refused to close".
DENYING = wordset(
    "abandon avert avoid ban bar block cancel decline deny drop fail prevent prohibit refuse "
    "reject rule_out scrap shelve unable call_off failure inability refusal"
)
# The event after these happens when they do: "managed to close".
IMPLYING = wordset(
    "able begin cause complete continue finish force get help keep lead manage prompt resume start"
)
# Light verbs, whose object names the event: "made an offer", "held talks".
LIGHT = wordset(
    "announce begin carry_out celebrate complete conduct deliver file finalise finalize finish "
    "give have hold issue launch make perform place post reach receive record report see sign "
    "secure start suffer take undergo undertake win"
)
STATIVE = wordset(
    "appear be belong comprise concern consist contain cost depend exist feature have include "
    "involve know lack mean own range remain represent require seem total weigh"
)
MOVEMENTS = wordset(
    "add advance climb close decline dip drop end fall finish gain jump lose open plummet plunge "
    "rally rise shed sink slide slip slump soar surge trade tumble"
)
ASPECTUAL = wordset("begin cease continue finish go keep proceed resume start stop")
COGNITIVE = wordset(
    "anticipate appreciate assume believe consider decide doubt expect fear feel hope intend know "
    "like love need plan prefer realise realize regard think understand want wish worry"
)
