//! Rare codes in an example. One of them alone makes its entry likely.

use crate::output::usage;
use crate::text::regex;

/// Every program passes these on from the system, so they tell no problem from another.
const EVERYDAY: &str = "ENOENT EACCES EPERM EEXIST EINVAL ENOTDIR EISDIR EPIPE EAGAIN ELIFECYCLE \
    ERROR ERRORS ERRNO EXCEPTION EXPECTED EXITING EXISTS EXECUTE EMPTY EVENT \
    ModuleNotFoundError NullPointerException CalledProcessError";

/// `ENOSPC`, `CERT_HAS_EXPIRED` or `StaleElementReferenceException`, where it is a clause of its own
/// and so names the error. Inside a sentence it may be a setting or a class.
pub fn rare(statement: &str) -> Vec<&str> {
    let code = regex!(concat!(
        r"(?m)(?:^|: +|\[|! |code:? |[a-z]\.)(E[A-Z]{4,}|[A-Z]+(?:_[A-Z0-9]+){2,}|",
        r"(?:[A-Z][a-z]+){2,}(?:Error|Exception))(?:$|[:,\]])"
    ));
    let found = code.captures_iter(statement).filter_map(|found| found.get(1));
    let codes = found.map(|code| code.as_str());
    codes.filter(|code| !is_everyday(code)).collect()
}

/// An exception whose name has only common words, like `InvalidArgumentError`, is one of these too.
pub fn is_everyday(code: &str) -> bool {
    let mut words = regex!(r"[A-Z][a-z]+").find_iter(code).map(|word| word.as_str()).peekable();
    let is_plain =
        words.peek().is_some() && words.all(|word| usage::is_common(word) || word == "Exception");
    is_plain || EVERYDAY.split(' ').any(|everyday| everyday == code)
}
