"""Common given names and surnames. A language model wrote these lists from its own knowledge."""

from __future__ import annotations

from newsline_models.lexicon.wordlists import wordset

HONORIFICS = wordset("dame dr lady lord miss mr mrs ms mx prof sir")
GENERATIONS = wordset("ii iii iv jr sr")
_SHORT_FORMS = (
    "al:albert alex:alexander andy:andrew ben:benjamin bernie:bernard beth:elizabeth bill:william "
    "bob:robert brad:bradley cathy:catherine charlie:charles chris:christopher chuck:charles "
    "dan:daniel danny:daniel dave:david debbie:deborah dick:richard don:donald doug:douglas "
    "ed:edward eddie:edward fred:frederick greg:gregory jake:jacob jeff:jeffrey jen:jennifer "
    "jim:james jimmy:james joe:joseph jon:jonathan josh:joshua kate:katherine kathy:kathleen "
    "ken:kenneth larry:lawrence liz:elizabeth matt:matthew mike:michael mitch:mitchell "
    "nick:nicholas pam:pamela pat:patrick pete:peter phil:philip ray:raymond rich:richard "
    "rick:richard rob:robert ron:ronald sam:samuel stan:stanley steve:steven steve:stephen "
    "sue:susan ted:edward tim:timothy tom:thomas tony:anthony vince:vincent will:william "
    "zach:zachary"
)
# Pairs of a given name and another form of it, both ways round.
NICKNAMES = sorted(
    pair for entry in _SHORT_FORMS.split() for pair in (entry.split(":"), entry.split(":")[::-1])
)
GIVEN_NAMES = frozenset(name for name, _ in NICKNAMES) | wordset(
    "aaron abigail adam adrian agnes alan alexandra alfred alice alison allen amanda amy anders "
    "andre andrea andreas angela ann anna anne anton antonio arthur ashley axel barbara barry "
    "beatrice betty brandon brenda brian bruce bryan calvin carl carlos carol caroline carolyn "
    "charlotte christian christina christine claire clara claude claudia colin craig cynthia "
    "dennis derek diana diane dieter dirk dorothy edith edmund edwin eleanor elena eli elisabeth "
    "ellen emil emily emma eric erik ernest ernst estee esther ethan eugene eva evan evelyn felix "
    "florence frances francis francisco francois frank franz friedrich gabriel gary geoffrey "
    "george gerald gerard giovanni giuseppe gloria gordon grace graham hannah hans harold harriet "
    "harry heather heinrich heinz helen helena hendrik henri henrik henry herbert howard hugh hugo "
    "ian ida ingrid irene isaac isabel ivan jack jacqueline jacques jan jane janet jason javier "
    "jean jennifer jeremy jerome jerry jessica jo joan joanna joel johan johann johanna johannes "
    "john jorge jose josef josephine joyce juan judith julia julian julie justin karen karl "
    "kathryn keith kevin klaus kurt kyle lars laura lauren laurence lena leo leon leonard levi "
    "linda lisa louis louise lucas lucy luis luke lynn malcolm manuel marc marco marcus margaret "
    "maria marie mario marion mark martha martin mary maurice max megan melissa michel michelle "
    "miguel monica nancy natalie nathan neil nicolas nicole nigel nils nina noah nora norman olga "
    "oliver olivia oscar otto pablo paolo patricia paul paula pedro philippe phillip pierre piet "
    "pieter rachel rafael ralph randall rebecca roberto roger roland rosa rose roy rudolf rupert "
    "russell ruth ryan sandra sara sarah scott sean sebastian sharon simon sofia sophia sophie "
    "stefan stephanie stuart suzanne sven sylvia teresa theodore theresa tobias todd ursula "
    "valerie vera victor victoria virginia walt walter warren wayne wendy werner wilhelm willem "
    "wolfgang"
)
# These usually begin a double given name, so the next word is no middle name: "Juan Carlos".
DOUBLE_NAMES = wordset("ana jean jose juan luis maria marie miguel")
# These come first in a Chinese, Korean or Vietnamese name.
EAST_ASIAN_SURNAMES = wordset(
    "cai cao chan chang chen cheng cheung cho choi chow chung deng dong feng gao goh guo han he ho "
    "hong hsu hu huang jiang jung kang kim koh kwok lam lau le lee leung li liang lim lin liu lu "
    "luo ma moon ng nguyen ong pan park peng pham shen shin song sun tan tang teo tran tsai wang "
    "wei wong wu xi xie xu yang yoon yu yuan zeng zhang zhao zheng zhou zhu"
)
SURNAMES = EAST_ASIAN_SURNAMES | wordset(
    "abbott abe adams agarwal ahmed alexander ali allen alvarez andersen anderson armstrong arnold "
    "bailey baker barnes barr bauer becker bell bennett berg bernard bernstein bianchi bishop "
    "black bosch boyd bradley brooks brown bryant burke burns bush butler campbell carlson "
    "carpenter carroll carter castro chanel chapman chavez clark clarke clinton cohen cole coleman "
    "collins cook cooper costa cox crawford cruz cunningham daniels das davidson davies davis "
    "deere dell diaz disney dixon douglas dubois duncan dunn dupont dyson edwards elliott ellis "
    "emerson evans ferguson fernandez ferrari fischer fisher fitzgerald fleming flores ford foster "
    "fox franklin fraser freeman friedman garcia gardner gates gibson gomez gonzalez gordon graham "
    "grant gray green greenberg griffin gupta gutierrez hall hamilton hansen hanson harper harris "
    "harrison hart hassan hawkins hayes henderson hernandez hershey hicks hill hilton hoffman "
    "hoffmann holmes honda howard hudson hughes hunt hunter hussain ito ivanov jackson jacobs "
    "jansen jenkins jensen johansson johnson johnston jones jordan kaplan kato katz keller kellogg "
    "kelly kennedy khan king klein knight kobayashi koch kohl kowalski kramer kumar lambert lane "
    "larsen larson lawson levine levy lewis lilly lloyd long lopez lowe lynch macdonald marriott "
    "marshall martin martinez mason matthews mccarthy mcdonald mehta meyer miller mills mitchell "
    "moody moore morales moreno morgan morris morrison mueller muller murdoch murphy murray myers "
    "nakamura nelson newman nichols nielsen novak obrien oconnor olsen olson oneill ortiz owen "
    "owens page palmer parker patel patterson paulson payne pearson perez perkins perry peters "
    "petersen peterson phillips pierce porter powell prada price quinn ramirez ramos rao reddy "
    "reed reid reyes reynolds rice richards richardson riley rivera roberts robertson robinson "
    "rodriguez rogers romero ross rossi ruiz russell russo ryan saito sanchez sanders santos "
    "sasaki sato schmidt schneider schultz schwab schwartz scott shah shapiro sharma shaw silva "
    "simmons simpson singh smith snyder spencer stein stephens stern stevens stewart stone "
    "sullivan suzuki takahashi tanaka taylor thomas thompson thomson torres tucker turner tyson "
    "wagner walker wallace walsh walton ward warner warren washington watanabe watson weaver webb "
    "weber weiss wells west wheeler white williams williamson willis wilson wolf wolfe wood woods "
    "wright wynn yamada yamamoto yoshida young zimmerman"
)
