//! Words that say little, whatever the book. A small book is too small to learn that from.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use super::tokens::ids;

/// Grammar: one of these for another, or one more or less, does not change a message.
pub const FILLER: &str = "a an the this that these those it its is are was were be been being has \
    have had do does did will would may might can could should must of to in on at by for from with \
    as and or but if so then than there here we you your our i s d ll ve please";

/// How people ask, whatever they ask about.
pub const ASKING: &str = "how why what when where which who my me m am any anyone help get getting want \
    way t don doesn isn just also still very really like thanks hi hello about";

/// What every program puts before a message.
pub const LEVELS: &str = "error erro err warning warn fatal fata critical info note notice debug";

/// One of these more or less turns a message into its opposite. The `t` is that of `can't`.
pub const NEGATIONS: &str = "not no none never cannot without non unable t nicht kein keine keinen pas aucun \
    aucune ningún não niet geen не нет";

/// In pairs. One in the place of the other turns a message around.
pub const OPPOSITES: &str = "to from good bad valid invalid enabled disabled supported unsupported \
    available unavailable connected disconnected succeeded failed success failure";

/// A number beside one of these counts what went wrong.
pub const COUNTED: &str = "error errors failed failure failures fail problems";

/// They tie a noun to the next, so that `the snapshot of` makes another subject of `the volume`.
pub const PREPOSITIONS: &str = "of for in on from";

/// The endings by which two forms of an English word differ, after the letters that they share.
pub const INFLECTIONS: &str = "s es d ed red led ted ped ing e y ies ied ly";

/// Words of failure, which tell no problem from another.
const VAGUE: &str = "failed failure fail cannot unable not no unknown exception";

pub const CALENDAR: &str =
    "Mon Tue Wed Thu Fri Sat Sun Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec";

/// Of file and host names. Any other dotted name is a class or a setting, which is wording.
pub const ENDINGS: &str = "a c h o cc cpp cxx hpp cu f go rs py rb js ts java cs php sh pl so dll exe jar \
    txt log conf cfg ini json yaml yml toml xml csv md html lock sock pem key tar gz zip db dat out \
    com org net edu gov io dev local internal lan localdomain cn de uk fr jp ru ch eu";

/// The operating system's own texts. They end the messages of every program, so that alone they
/// prove nothing.
const STOCK: [&str; 44] = [
    "operation not permitted",
    "no such file or directory",
    "no such process",
    "interrupted system call",
    "input/output error",
    "i/o error",
    "no such device or address",
    "argument list too long",
    "bad file descriptor",
    "no child processes",
    "resource temporarily unavailable",
    "cannot allocate memory",
    "out of memory",
    "permission denied",
    "access is denied",
    "bad address",
    "device or resource busy",
    "file exists",
    "invalid cross-device link",
    "no such device",
    "not a directory",
    "is a directory",
    "invalid argument",
    "too many open files",
    "inappropriate ioctl for device",
    "text file busy",
    "no space left on device",
    "read-only file system",
    "broken pipe",
    "file name too long",
    "function not implemented",
    "directory not empty",
    "operation not supported",
    "address already in use",
    "cannot assign requested address",
    "network is unreachable",
    "connection reset by peer",
    "connection timed out",
    "connection refused",
    "no route to host",
    "disk quota exceeded",
    "executable file not found in $PATH",
    "command not found",
    "exit status",
];

pub fn is_filler(id: u32) -> bool {
    static IDS: LazyLock<Vec<u32>> = LazyLock::new(|| ids(FILLER));
    IDS.contains(&id)
}

pub fn is_asking(id: u32) -> bool {
    static IDS: LazyLock<Vec<u32>> = LazyLock::new(|| ids(ASKING));
    IDS.contains(&id)
}

pub fn is_negation(id: u32) -> bool {
    static IDS: LazyLock<Vec<u32>> = LazyLock::new(|| ids(NEGATIONS));
    IDS.contains(&id)
}

pub fn is_vague(id: u32) -> bool {
    static IDS: LazyLock<Vec<u32>> = LazyLock::new(|| ids(VAGUE));
    IDS.contains(&id)
}

pub fn is_level(id: u32) -> bool {
    static IDS: LazyLock<Vec<u32>> = LazyLock::new(|| ids(LEVELS));
    IDS.contains(&id)
}

pub fn is_counted(id: u32) -> bool {
    static IDS: LazyLock<Vec<u32>> = LazyLock::new(|| ids(COUNTED));
    IDS.contains(&id)
}

pub fn is_preposition(id: u32) -> bool {
    static IDS: LazyLock<Vec<u32>> = LazyLock::new(|| ids(PREPOSITIONS));
    IDS.contains(&id)
}

pub fn are_opposites(first: u32, second: u32) -> bool {
    static IDS: LazyLock<Vec<u32>> = LazyLock::new(|| ids(OPPOSITES));
    IDS.chunks(2).any(|pair| pair == [first, second] || pair == [second, first])
}

pub fn is_inflection(ending: &str) -> bool {
    ending.is_empty() || INFLECTIONS.split(' ').any(|inflection| inflection == ending)
}

/// The length of the stock text that `words` start with, or 0.
pub fn stock_length(words: &[u32]) -> usize {
    static BY_FIRST_WORD: LazyLock<HashMap<u32, Vec<Vec<u32>>>> = LazyLock::new(|| {
        let mut phrases: HashMap<_, Vec<_>> = HashMap::default();
        for phrase in STOCK.map(ids) {
            phrases.entry(phrase[0]).or_default().push(phrase);
        }
        phrases
    });
    let phrases = words.first().and_then(|first| BY_FIRST_WORD.get(first)).into_iter().flatten();
    phrases.filter(|phrase| words.starts_with(phrase)).map(Vec::len).max().unwrap_or(0)
}

pub fn has_stock(text: &str) -> bool {
    let words = ids(text);
    (0..words.len()).any(|at| stock_length(&words[at..]) > 0)
}

pub fn says_something(id: u32) -> bool {
    static IDS: LazyLock<HashSet<u32>> =
        LazyLock::new(|| [FILLER, LEVELS].into_iter().flat_map(ids).collect());
    !IDS.contains(&id)
}

pub fn is_ending(text: &str) -> bool {
    static ALL: LazyLock<HashSet<&str>> = LazyLock::new(|| ENDINGS.split(' ').collect());
    ALL.contains(text)
}
