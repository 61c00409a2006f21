//! The code that a question is about: `E1001`, `ERR_BAD_PORT`, or the name of an alert.

use crate::book::sections::has_answer;
use crate::markdown::plain;
use crate::output::table::has_word_of_failure;
use crate::output::usage;
use crate::text::regex;

/// These have the shape of a code, and name standards.
const NOT_CODES: [&str; 12] =
    ["RFC", "PEP", "ISO", "CVE", "SHA", "AES", "RSA", "UTF", "X", "ES", "IEEE", "CP"];

/// An error's code that opens a title, or follows the word "error" in it.
pub fn opening(title: &str) -> Option<&str> {
    let found = regex!(concat!(
        r#"(?:^|(?i:\b(?:error|warning)(?: code)?:? ))["']?"#,
        r"((?:[A-Z]+_)*([A-Z]{1,7})-?[0-9]{3,6}|(?:[A-Z]+_)*(?:ERR|ERROR|E)(?:_[A-Z0-9]+)+|",
        r"E(?:NO|CONN|ADDR|HOST|NET|BAD|PROTO|TIMED|MFILE|BUSY|XDEV|ROFS|RESOLVE|INTEGRITY)[A-Z]*)",
        r"(?:$|[:)]| [-–—(]| error)"
    ))
    .captures(title)?;
    let is_standard = found.get(2).is_some_and(|letters| NOT_CODES.contains(&letters.as_str()));
    let code = found.get(1)?.as_str();
    Some(code).filter(|code| !is_standard && !is_everyday(code))
}

/// `typed` is the heading as Markdown, and `lists_errors` whether the page lists a program's errors.
pub fn of(title: &str, typed: Option<&str>, text: &str, lists_errors: bool) -> Vec<String> {
    let heading = plain(&format!("# {}", typed.unwrap_or_default()));
    let code = opening(title).or_else(|| opening(&heading));
    let code = code.or_else(|| name(title, text));
    // A page that has a title in words, and a heading of one name, is about that name.
    let code = code.or(Some(&*heading).filter(|heading| *heading != title && is_name(heading)));
    let code = code.or_else(|| exception(text).filter(|_| has_word_of_failure(title)));
    let code = code.or_else(|| own_exception(title));
    let is_listed = |title: &&str| {
        lists_errors
            && regex!(r"^[a-z]+(?:_[a-z0-9]+)+$|^(?:[A-Z][a-z]+){2,}$").is_match(title)
            && !is_everyday(title)
    };
    let code = code.or(Some(title).filter(is_listed));
    let mut codes = code.map_or_else(|| constants(title), |code| vec![code.to_owned()]);
    for name in met_by_reader(text) {
        if !codes.iter().any(|known| known == name) {
            codes.push(name.to_owned());
        }
    }
    codes
}

/// As in "if you get a `ResolutionImpossible` error" or "if you see `EBUSY`". A name that ends in `Error` is a class, which
/// has many messages.
fn met_by_reader(text: &str) -> impl Iterator<Item = &str> {
    let met = regex!(
        r"\byou\s(?:get|see|encounter|receive)\s(?:an?\s`(?:[A-Z][a-z]+){2,}`\serror|(?:`E[A-Z_]{4,}`,?\s?(?:or\s)?)+)"
    );
    let names = met.find_iter(text).flat_map(|found| found.as_str().split('`').skip(1).step_by(2));
    names.filter(|name| !is_everyday(name) && !regex!("(?:Error|Exception)$").is_match(name))
}

/// Those like `STATUS_DLL_NOT_FOUND`, whose own words tell of a failure. `LOG_ERRORS` is a setting.
fn constants(title: &str) -> Vec<String> {
    let names = regex!(r"\b[A-Z]+(?:_[A-Z0-9]+)+_(?:NOT_[A-Z]+|FAILED|DENIED|REFUSED)\b");
    let names = names.find_iter(title).map(|name| name.as_str());
    names.filter(|name| !is_everyday(name)).map(String::from).collect()
}

/// A heading of one word like `DiskAlmostFull` may name a class too. With a cause or a fix below it,
/// or a failure in its own words, it names an alert or an error.
fn name<'a>(heading: &'a str, text: &str) -> Option<&'a str> {
    let is_failure = regex!(r"^[A-Z].*[a-z][A-Z].*(?:Failure|Failed|Failing)$").is_match(heading);
    Some(heading)
        .filter(|name| is_name(name) && !is_everyday(name) && (is_failure || has_answer(text)))
}

pub fn is_name(heading: &str) -> bool {
    let humps =
        regex!(r"^[A-Za-z][a-z0-9]*(?:[A-Z][A-Za-z0-9]*){2,}$|^[A-Z][a-z]{3,}[A-Z][a-z]{3,}$");
    humps.is_match(heading) && heading.contains(char::is_lowercase)
}

/// The class that a title ends with, as in "It fails with MalformedRecipeError". A language's own
/// classes have shorter names.
fn own_exception(title: &str) -> Option<&str> {
    let class = regex!(
        r"\b(?:with|raises|raised|throws|get|getting)(?: an?)? ((?:[A-Z][a-z]+){2,}(?:Error|Exception))\W*$"
    );
    let class = class.captures(title)?.get(1)?.as_str();
    Some(class).filter(|class| !is_everyday(class))
}

/// As in "a `ResolutionTooDeep` error", where the answer starts.
fn exception(text: &str) -> Option<&str> {
    let first = text.trim_start().split("\n\n").next()?;
    let found = regex!(r"`((?:[A-Z][a-z]+){2,})`\s(?:error|exception)").captures(first)?;
    Some(found.get(1)?.as_str()).filter(|name| !is_everyday(name))
}

/// Every program passes these on from the system, so they tell no problem from another.
const EVERYDAY: &str = "ENOENT EACCES EPERM EEXIST EINVAL ENOTDIR EISDIR EPIPE EAGAIN ELIFECYCLE \
    ERROR ERRORS ERRNO EXCEPTION EXPECTED EXITING EXISTS EXECUTE EMPTY EVENT \
    ModuleNotFoundError NullPointerException CalledProcessError";

/// An exception whose name has only common words, like `InvalidArgumentError`, is one of these too.
fn is_everyday(code: &str) -> bool {
    let mut words = regex!(r"[A-Z][a-z]+").find_iter(code).map(|word| word.as_str()).peekable();
    let is_plain =
        words.peek().is_some() && words.all(|word| usage::is_common(word) || word == "Exception");
    is_plain || EVERYDAY.split(' ').any(|everyday| everyday == code)
}
