"""The printed template: its characters, and where they stand on its sheets.

Paper outlives releases. A sheet's markers say only its number, so the sheets and their measures
never change: anything new is a new sheet at the end of `SHEETS`. Lengths are in millimetres.
"""

import string
from dataclasses import dataclass

from bimo.text.regions import MAINLAND, REGIONS, TAIWAN

COUNTS = (30, 100, 300)
WIDTH, HEIGHT = 210, 297
ACROSS, DOWN = 7, 8
BOX, LABEL = 22.0, 6.0  # the side of a box, and of the printed character above it
MARKER = 10.5
MARKERS = tuple((x, y) for y in (15.0, 271.5) for x in (15.0, 99.75, 184.5))
"""The top left corner of each ArUco marker. Sheet n has the six numbers from 6n."""
DICTIONARY = "DICT_5X5_250"

# The first 30 hold every basic stroke and every way of putting a character together. The next 70
# add the commonest radicals, and the rest add rarer ones and the commonest phonetic parts.
_CHARS = {
    MAINLAND: (
        "永我的心是国道风水成以好家说地能张到花然乃九学得情把都间红事"
        "一人大中子女也之山月小长为来有在去出年时他河林明和美意高点笑"
        "很教新那路钱饭病被神眼听想看雪鸟马鱼车建房原区包画气飞象身食"
        "物独知阳种玩起爱写四上下不了川日天文方生白手毛牙瓦皮民母用世"
        "东西南北春夏秋冬金木火土雨石田竹米羊虫耳冷次决光先元兄共典单"
        "卡印却参及受反可司命场声处外多夜奇始安定实对将少就局岁峰工巴"
        "市带帮平度式弟形影必快感或戏所打接放数断旅暗最服期根样欢歌正"
        "此武死段每比波海满灯热片版状环甘男登益直短破礼空究立等精经线"
        "置群老者职肉脸至船色草落虎蛇行街表要观角语请豆贵资越跳转轻辞"
        "近送酒里银队院难青非面革音头题香验骨鬼鹿麻黑鼓鼻齐齿龙龟舞藏"
    ),
    TAIWAN: (
        "永我的心是國道風水成以好家說地能張到花然乃九學得情把都間紅事"
        "一人大中子女也之山月小長為來有在去出年時他河林明和美意高點笑"
        "很教新那路錢飯病被神眼聽想看雪鳥馬魚車建房原區包畫氣飛象身食"
        "物獨知陽種玩起愛寫四上下不了川日天文方生白手毛牙瓦皮民母用世"
        "東西南北春夏秋冬金木火土雨石田竹米羊蟲耳冷次決光先元兄共典單"
        "卡印卻參及受反可司命場聲處外多夜奇始安定實對將少就局歲峰工巴"
        "市帶幫平度式弟形影必快感或戲所打接放數斷旅暗最服期根樣歡歌正"
        "此武死段每比波海滿燈熱片版狀環甘男登益直短破禮空究立等精經線"
        "置群老者職肉臉至船色草落虎蛇行街表要觀角語請豆貴資越跳轉輕辭"
        "近送酒里銀隊院難青非面革音頭題香驗骨鬼鹿麻黑鼓鼻齊齒龍龜舞藏"
    ),
}
_LATIN = (
    string.digits
    + string.ascii_letters
    + "，。、；：？！“”‘’（）《》「」—…·"
    + ",.;:?!'\"()-+=/%&@#*"
)


@dataclass(frozen=True)
class Sheet:
    """One page of the template of a `name` such as "mainland 100", or "latin"."""

    name: str
    chars: str


def _sheets(name: str, chars: str) -> list[Sheet]:
    each = ACROSS * DOWN
    return [Sheet(name, chars[n : n + each]) for n in range(0, len(chars), each)]


SHEETS = (
    *_sheets("latin", _LATIN),
    *(s for r in REGIONS for n in COUNTS for s in _sheets(f"{r} {n}", _CHARS[r][:n])),
)


def box(place: int) -> tuple[float, float]:
    """The top left corner of a sheet's nth box."""
    row, column = divmod(place, ACROSS)
    return 16.0 + 26 * column, 35.0 + 30.1 * row
