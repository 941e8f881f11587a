"""The names of scripts and of masters."""

from dataclasses import dataclass

SCRIPTS = {
    "regular": "楷书",
    "semi-cursive": "行书",
    "cursive": "草书",
    "clerical": "隶书",
    "seal": "篆书",
}


@dataclass(frozen=True)
class Master:
    """A hand that a model knows, with the `stele` that its glyphs follow where that is known."""

    name: str
    chinese: str
    traditional: str
    script: str
    stele: str | None = None
    also: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.chinese, self.traditional, *self.also)


MASTERS = (
    Master("yan-zhenqing", "颜真卿", "顏真卿", "regular", "多宝塔碑", ("颜体", "顏體")),
    Master("liu-gongquan", "柳公权", "柳公權", "regular", also=("柳体", "柳體")),
    Master("yu-shinan", "虞世南", "虞世南", "regular"),
    Master("zhao-mengfu", "赵孟頫", "趙孟頫", "regular", also=("赵孟𫖯", "赵体", "趙體")),
    Master("zhiyong", "智永", "智永", "regular"),
    Master("zhang-jizhi", "张即之", "張即之", "regular"),
    Master("zhao-zhiqian", "赵之谦", "趙之謙", "regular"),
    Master("wei-stele", "魏碑", "魏碑", "regular", also=("weibei",)),
    Master("wang-xizhi", "王羲之", "王羲之", "semi-cursive"),
    Master("mi-fu", "米芾", "米芾", "semi-cursive"),
    Master("wang-duo", "王铎", "王鐸", "semi-cursive"),
    Master("fu-shan", "傅山", "傅山", "semi-cursive"),
    Master("zheng-banqiao", "郑板桥", "鄭板橋", "semi-cursive", also=("郑燮", "鄭燮")),
    Master("deng-shiru", "邓石如", "鄧石如", "clerical"),
    Master("yi-bingshou", "伊秉绶", "伊秉綬", "clerical"),
    Master("he-shaoji", "何绍基", "何紹基", "clerical"),
    Master("jin-nong", "金农", "金農", "clerical"),
    Master("kouzan", "衡山", "衡山", "cursive", also=("青柳衡山",)),
    Master("zhongshan", "中山", "中山", "seal", also=("中山王", "中山篆")),
)

OTHER_MASTERS = (
    *("ouyang-xun", "欧阳询", "歐陽詢", "欧体", "歐體"),
    *("chu-suiliang", "褚遂良"),
    *("wang-xianzhi", "王献之", "王獻之"),
    *("su-shi", "苏轼", "蘇軾", "su-dongpo", "苏东坡", "蘇東坡"),
    *("huang-tingjian", "黄庭坚", "黃庭堅"),
    *("cai-xiang", "蔡襄"),
    *("huaisu", "怀素", "懷素"),
    *("zhang-xu", "张旭", "張旭"),
    *("zhong-yao", "钟繇", "鍾繇"),
    *("zhao-ji", "赵佶", "趙佶", "宋徽宗", "瘦金体", "瘦金體"),
    *("dong-qichang", "董其昌"),
    *("wen-zhengming", "文徵明", "文征明"),
    *("sun-guoting", "孙过庭", "孫過庭"),
    *("qi-gong", "启功", "啟功"),
    *("wu-changshuo", "吴昌硕", "吳昌碩"),
    *("li-si", "李斯"),
    *("yu-youren", "于右任"),
    *("cao-quan", "曹全碑"),
    *("wang-chong", "王宠", "王寵"),
)
"""Names that people will ask for. They are no misspelling, so no other master is offered."""


def spelling(name: str) -> str:
    """A name with its case, spaces and hyphens ignored."""
    return "".join(c for c in name.lower() if c not in " -_")


def chinese_name(name: str) -> str:
    """Of a master who is known, or else the name as it is."""
    return found.chinese if (found := master(name)) else name


def master(name: str) -> Master | None:
    """The master who goes by this name."""
    return next((m for m in MASTERS if spelling(name) in map(spelling, m.names)), None)
