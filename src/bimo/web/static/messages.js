// The server words its errors and warnings for the command line, in English. Each row holds some of
// its words, with {} for whatever varies, then the Chinese, and then other English if the page needs it.
// One message may quote another, so every row is applied, in order.
const MESSAGES = [
  ["uploads/", "", ""],

  // Advice that is only for the command line
  ["Name a font that has them with --forms{}.", "", ""],
  ["To leave any as typed, name it with --keep.", "", ""],
  ["To use those, type them or add --convert traditional.", "", ""],
  ["--font-number takes {}.", "", ""],
  ["Give one with --name.", "", ""],

  // Writing
  ["Give a text to write, or --file.", "请输入正文。", "Type a text to write."],
  ["The text is all punctuation{}.", "正文只有标点，没有字。", "The text is all punctuation."],
  ["The text has no characters to draw.", "正文里没有可写的字。"],
  ["The text is longer than the limit of {} characters. Divide it.", "正文超过 $1 字的上限，请分开书写。"],
  ["The text holds codes that are not characters: {}.", "正文里有不是文字的编码：$1"],
  ["A variation selector follows {}. The usual form is drawn; {}.", "$1 后面带有异体字选择符，已按常用字形书写。", "A variation selector follows $1. The usual form is drawn."],
  ["\\n is written as typed. {}.", "\\n 会照原样写出。要换行，请按回车键。", "\\n is written as typed. To break a line, press Enter."],
  ["There is no source form for {}.", "字库里没有这些字，请删去：$1"],
  ["Left out, for want of a source form: {}.", "没有这些字的印刷体，已略去：$1"],
  ["A seal holds from 1 to {} characters, not {}.", "印章只能刻 1 到 $1 个字。"],
  ["A signature holds at most {} characters.", "落款最多 $1 个字。"],
  ["A couplet has two lines of one length, but these have {} and {} characters.", "对联的上下联须字数相同，现在分别是 $1 字和 $2 字。请分两行输入。"],
  ["A Spring Festival set needs a banner: {}.", "春联请分三行输入：上联、下联、横批。", "A New Year set needs three lines: the couplet's two, then the banner."],
  ["A Spring Festival set is pasted up, and takes no --mount.", "春联直接张贴，不能装裱。", "A New Year set is pasted up, and takes no mount."],
  ["The banner has no characters to draw.", "横批里没有可写的字。"],
  ["Ink that is {} would not show on {} paper.", "这种墨色在这种纸上看不清，请换一种纸。"],
  ["The work would be {} mm long, and the limit is {}.", "作品将长达 $1 毫米，超过 $2 毫米的上限。"],
  ["The image would have {} million pixels, and the limit is {}. Ask for fewer, or write an SVG or a PDF.", "图片将有 $1 百万像素，超过 $2 百万的上限。请缩短正文，或下载 SVG、PDF。"],
  ["That makes {} pages. The limits are {} pages and {} cells: divide the text.", "字帖将有 $1 页，而上限是 $2 页、$3 格，请分开制作。"],
  ["Still in doubt after redrawing, so look at: {}.", "重写后仍有疑问，可到「校字」查看：$1", "Still in doubt after redrawing. Look at these in Review: $1"],
  ["Converted: {}.", "已转换：$1"],
  ["Generated, since only the traditional form has a specimen: {}.", "这些字只有繁体原字，所以是生成的：$1"],
  ["The style {} left no ink for {}.", "风格「$1」写不出这些字：$2"],

  // Samples and pages
  ["Choose some files to learn from.", "请先选择要学习的文件。"],
  ["There is a --text, but no pages: {}.", "释文只用于整页书迹，而所选文件中没有整页。请去掉释文。", "A text is for whole pages, and there are none among the files. Leave it out."],
  ["There is no usable sample.", "没有可用的样字。"],
  ["No label for {}.", "不知道 $1 写的是什么字。"],
  ["Cannot learn from {}.", "无法从 $1 学习。"],
  [" images have no label, such as {}, and the limit on pages is {}.", " 张图片没有释文（如 $1），而整页书迹最多 $2 页。"],
  ["Left out, with no label such as 永.png: ", "没有释文，已略去："],
  ["Expected images named by character {} a style file.", "请以单字命名图片（如 永.jpg），或填写整页的释文。", "Name each file by its character (永.jpg), or type what the pages say."],
  [`Give the pages' text with --text, or install OCR to read them: pip install ".[ocr]"`, "", ""],
  ["Several fonts are learned from. {} will be filled.", "学习了多个字体，将补全的是 $1。"],
  ["Not read: {}. A font or a zip file can be given by itself.", "未读取：$1。字体或 zip 压缩包请单独上传。"],
  ["The licence beside {} is not carried over: ", "$1 附带的授权文件未能保留："],
  ["Set aside {}: it is labelled {}, but looks more like {}.", "$1 标为「$2」，但更像「$3」，暂不采用。"],
  ["Set aside on {}, as damaged or unsure: {}.", "$1 上这些字残损或存疑：$2"],
  ["Set aside on {}, as partly out of view: ", "$1 上这些字没有拍全，暂不采用："],
  ["Also set aside, as unlike their labels: {}.", "这些字也与释文不像：$1"],
  ["In the text, but not found on a page: {}.", "释文里有，但没有找到：$1"],
  ["Labelled as written, not as in the text: {}.", "按实际写法标注，与释文不同：$1"],
  [/(\p{sc=Han}) for (\p{sc=Han})/gu, "$1（释文作$2）"],
  ["Not filled in on {}: ", "$1 上没有填写："],
  [", where no writing could be read as {}.", " 上的字无法辨认，或与释文对不上。"],
  [", a template whose black squares are not all in view.", " 没有拍全模板四角的黑方块。"],
  [", a template with nothing written in its boxes.", " 是还没有填写的模板。"],
  ["The text has no Chinese characters to label the pages with.", "释文里没有汉字。"],
  ["The text has {} characters, and the limit is {}. Give only the part that is on the pages.", "释文有 $1 字，超过 $2 字的上限。请只填写这些页上的部分。"],
  [" is not used: none of its rows names an image beside it.", " 没有一行对应所选的图片，未采用。"],
  [": no one image is called {}.", "：找不到唯一名为 $1 的图片。"],
  [/: ([^:]*) is not one character, so (.*) is left out\./g, "：$1 不是单字，已略去 $2。"],
  [" has another label above, so it is left out.", " 在前面已有不同的释文，已略去。"],
  [" has no column with one character for each image.", " 中没有哪一列为每张图片标出一个字。"],
  [' has characters in columns {}. Head the one to use "char".', " 的第 $1 列都有字，请把要用的那一列的表头写作 char。"],
  [/(\d) and (?=\d+( and \d+)* 列)/g, "$1、"],
  ["The label of {} must be one character, not {}.", "$1 的释文须是一个字，不能是 $2。"],
  ["None of the samples is a Chinese character with a source form.", "样字里没有可学习的汉字。"],
  ["Kept, but not learned from for want of a source form: {}.", "这些字没有印刷体，已保留，但不参与学习：$1"],
  ["The {} loss diverged at step {} of {}.", "学习在第 $2 步出现数值异常，未能完成。"],

  // Styles
  ["Give the style a name.", "请给风格起个名字。"],
  ["You have a style called {} already. Choose another name.", "已经有叫「$1」的风格了，请换个名字。"],
  ["A style cannot be called {}. Use a short, plain name.", "这个名称不能用作文件名，请换一个简短的名字。"],
  [/ exists\. (Choose another name, or|Go on with it as --style).*/g, " 已经存在，请换个名字。", " exists. Choose another name."],
  ["There is no style {} to use for that.", "找不到可用的风格 $1，请刷新本页。"],
  [/There is no (?:\S+) (\S+)\. (?:Did you mean|Choose from) .*/g, "这个版本的 bimo 不支持 $1。"],
  ["Replaced, with any decisions in it: ", "原文件连同其中的校字结果已被替换："],
  ["Kept the glyphs that were decided in {}: {}. Drop any with bimo review --undo.", "已保留 $1 中校过的字：$2。可到「校字」撤销。", "Kept the glyphs that were decided in $1: $2. Reset any in Review."],
  ["Another program is still writing {}. Try again.", "另一个程序仍在写入 $1，请稍后再试。"],
  [" would hold more than the limit of 1 GB. Give fewer samples.", " 将超过 1 GB 的上限，请减少样字。"],
  [" was made by a newer bimo (format {}). Upgrade.", " 由较新版本的 bimo 生成（格式 $1），请先升级。"],
  [" was learned on another base model. Learning it again from its samples.", " 是在另一个基础模型上学成的，正用它的样字重新学习。"],
  [" was made for another base model, and has no samples to learn from.", " 是为另一个基础模型制作的，又没有样字可供重新学习。"],
  ["Cannot keep the new weights in {}: {}.", "无法把新学的结果存入 $1：$2。"],
  ["Cannot read the style {}: {}.", "无法读取风格 $1：$2。"],
  ["ZiGAN starts from a Song typeface. Install {} with --forms.", "ZiGAN 需要宋体作底稿，请先安装全字库正宋体（TW-Sung）。", "ZiGAN starts from a Song typeface. Install TW-Sung."],
  ["Calliffusion reads prompts with {}, which could not be downloaded. Go online once, or set HF_ENDPOINT to a mirror.", "Calliffusion 需要的 $1 未能下载。请联网一次，或把 HF_ENDPOINT 设为镜像地址。"],

  // Review
  ["There is no Chinese character to review.", "没有可检查的汉字。"],
  ["The style's original font has all those characters, and they are kept.", "这些字原字体里都有，会原样保留，无须校对。"],
  ["A decision is about one Chinese character, not {}.", "只能校对单个汉字，$1 不是。"],
  [" does not show one clear character. Crop it, or take it again.", " 不是一个清晰的单字，请裁剪或重拍。"],
  [" was changed elsewhere meanwhile. Look again.", " 刚在别处被修改过，请再看一下。"],
  ["A weight of {} leaves no ink in {}.", "粗细为 $1 时，「$2」的笔画就看不见了。"],
  ["There is no such glyph in this review.", "这次检查的字里没有这个字。"],

  // Fonts
  ["A font's name must be 1 to {} printable characters, not {}.", "字库名称须为 1 到 $1 个可显示的字符，不能是 $2。"],
  ["A font holds {} characters at most, not {}.", "一个字库最多容纳 $1 个字，现在有 $2 个。"],
  ["A font holds {} glyphs at most. Ask for fewer characters.", "一个字库最多容纳 $1 个字形，请少选一些字。"],
  ["This font rests on Arphic's mainland forms: {}.", "此字库的字形依据文鼎字体：可自由使用，分享时须遵守其中附带的文鼎公众授权（Arphic Public License）。"],
  ["This font rests on {}, carries its notice, and is bound by its terms.", "此字库以 $1 为基础，附有其版权声明，须遵守其授权条款。"],
  ["Still blank, as in {}: {}.", "这些字与 $1 中一样，仍是空白：$2"],
  ["Kept from {}, though they look like other characters: {}.", "$1 中的这些字像是别的字，仍原样保留：$2"],
  ["The original's {} outlines are converted to {}, and lose their hints. To keep them exactly, write a {} file.", "原字体的 $1 轮廓已转为 $2，屏显微调信息随之丢失。要原样保留，请选择 $3 格式。"],
  ["The original font cannot be filled", "无法补全原字体"],
  ["Cannot compile ", "无法编译 "],
  ["Using the first font of {}.", "$1 含有多个字体，采用的是第一个。"],
  [" is a variable font. Only its default instance is used.", " 是可变字体，只采用它的默认样式。"],
  [" has no outlines.", " 没有字形轮廓。"],
  [" has no Unicode map. Add one in a font editor.", " 没有 Unicode 编码表，请先用字体编辑器添加。"],
  [": it has {} units to the em.", "：它的字身为 $1 个单位。"],

  // Files
  [" is not an image or a PDF, or is damaged", " 不是图片或 PDF，或已损坏"],
  [" is not a zip file, or is damaged", " 不是 zip 压缩包，或已损坏"],
  [" is not a font, or is damaged", " 不是字体文件，或已损坏"],
  [" is not a UFO, or is damaged", " 不是 UFO 字体，或已损坏"],
  [" is not a style file, or is damaged", " 不是风格文件，或已损坏"],
  [" is damaged", " 已损坏"],
  [" is blank.", " 是空白的。"],
  [" is larger than the limit of {}.", " 超过 $1 的上限。"],
  [" unpacks to more than the limit of {}.", " 解压后超过 $1 的上限。"],
  [" holds more than the limit of {} files.", " 中的文件超过 $1 个的上限。"],
  [" has more than the limit of {} megapixels.", " 超过 $1 百万像素的上限。"],
  [" has {} pages, and the limit is {}. Split it.", " 有 $1 页，超过 $2 页的上限，请拆开上传。"],
  [" has a password. Unpack it, and give the folder.", " 设有密码，请解压后上传文件夹。"],
  [" is packed by an unusual method. Unpack the zip file first.", " 的压缩方式不常见，请先解压。"],
  ["Cannot tell how the list of files in {} is encoded. {}.", "无法判断 $1 中文件名的编码，请解压后上传文件夹。", "Cannot tell how the names in $1 are encoded. Unpack it, and give the folder."],
  ["Cannot tell how {} is encoded. {}.", "无法判断 $1 的编码，请另存为 UTF-8。", "Cannot tell how $1 is encoded. Save it as UTF-8."],
  ["There is no file or folder {}.", "找不到文件或文件夹 $1。"],
  ["Cannot read {} as {}: ", "无法按 $2 读取 $1："],
  ["Cannot read {}: ", "无法读取 $1："],
  ["Cannot write {}: ", "无法写入 $1："],
  ["Left out: ", "已略去："],
  ["Left out {}: ", "已略去「$1」："],

  // The server, the system and image decoders
  ["bimo is not running. Start it again, and reload.", "bimo 已停止运行。请重新启动后刷新本页。"],
  ["bimo failed at this, through a fault of its own.", "bimo 自身出了错，未能完成。"],
  ["That work is no longer here. Start it again.", "这项任务已失效，请重新开始。"],
  ["That is more than the limit of 2 GB or 20,000 files at a time.", "一次最多上传 2 GB、20,000 个文件。"],
  ["Only bimo's own page may use this server.", "只有 bimo 自己的页面才能使用此服务。"],
  [/\[(Errno|WinError) \d+\] /g, "", ""],
  [/No space left on device|Disk quota exceeded|There is not enough space on the disk/g, "磁盘空间不足"],
  [/Permission denied|Operation not permitted|Access is denied/g, "没有权限"],
  [/No such file or directory|The system cannot find the \w+ specified/g, "文件或文件夹不存在"],
  ["Read-only file system", "磁盘是只读的"],
  ["File name too long", "文件名太长"],
  ["Input/output error", "磁盘读写出错"],
  [/(image file is truncated|broken data stream|Truncated File Read).*/g, "文件不完整或已损坏。"],
  [/Failed to load document .*password.*/g, "这个 PDF 设有密码。"],
  [/Failed to load (document|page).*/g, "这个 PDF 已损坏。"],

  // Places and lists
  [/, page (\d+)/g, " 第 $1 页"],
  [/, character (\d+)/g, " 第 $1 字"],
  [/, row (\d+)/g, " 第 $1 行"],
  [/ and ([\d,]+) more/g, " 等（另有 $1 个）"],
  [/(\p{sc=Han})\.$/gu, "$1。"],
];

/** A full stop ends a sentence only before a space, since file names hold them too. */
function pattern(words) {
  const literal = words.split("{}").map((part) => part.replace(/[.*+?^$()[\]|\\]/g, "\\$&"));
  return new RegExp(literal.join("(.*?)") + (words.endsWith(".") ? "(?= |$)" : ""), "g");
}

const ROWS = MESSAGES.map(([words, ...rest]) => [typeof words === "string" ? pattern(words) : words, ...rest]);

export function inLanguage(text, chinese) {
  const apply = (so, [found, zh, en = "$&"]) => so.replace(found, chinese ? zh : en);
  return ROWS.reduce(apply, text).replace(/。 +/g, "。").trim();
}
