//! The usual headings inside a troubleshooting answer, in the languages that docs are most often in.

use std::sync::LazyLock;

use regex::RegexSet;

use crate::text::slug;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SectionKind {
    Error,
    Symptom,
    Cause,
    Fix,
    Workaround,
    /// "Does not work".
    InVain,
    /// A usual heading that has no key in an entry.
    Other,
}

/// Expressions for the whole label, as a slug, in the singular.
const LABELS: [(SectionKind, &str); 7] = [
    (
        SectionKind::Error,
        "((example|sample|typical)-)?(error|warning)(-(message|output|log|text))?|\
         message|log|output|fehler(meldung)?|meldung|\
         (message-d-)?erreur|mensaje-de-error|ошибка|错误(信息)?|エラー(メッセージ)?",
    ),
    (
        SectionKind::Symptom,
        "symptom|symptôme|s[ií]ntoma|problema?|problème|issue|(problem-)?description|beschreibung|\
         what-(you-see|happen)|проблема|симптомы?|症状|现象|问题(描述)?|問題",
    ),
    (
        SectionKind::Cause,
        "((root|possible|probable|likely|common|mögliche)-)?(cause|reason|ursache)|explanation|meaning|\
         why(-(does-|did-)?(this|it)(-error|-warning)?-(happen|occur)(ed|red)?)?|what-went-wrong|\
         what-(this|it)-mean|grund|causa|oorzaak|przyczyna|причина|原因|원인",
    ),
    (
        SectionKind::Fix,
        "((possible|suggested|recommended|mögliche)-|(cause|reason)s?-(and-)?)?(solution|fix|resolution|action|lösung)|remedy|\
         remediation|mitigation|what-to-do|what-work|\
         (how-to|how-do-i|((possible-)?way|step)s-to)-(fix|solve|resolve)(-it|-(this|the)(-error|-issue|-problem)?)?|\
         (fixing|resolving)-(it|(this|the)-(error|issue|problem))|behebung|abhilfe|résolution|\
         soluci[oó]n|solução|soluzione|oplossing|rozwiązanie|решение|解决(方案|方法|办法)|\
         解決(策|方法)|対処法?|해결(-방법)?",
    ),
    (SectionKind::Workaround, "work-?around|umgehung|contournement|回避策"),
    (
        SectionKind::InVain,
        "(what-|things-that-)?(does|did|do|will|wo)(-not|n-?t)-(work|help)|non-fix|do-?n-?o?t-do-(this|that)|what-not-to-do|\
         (was-)?(hilft-nicht|nicht-hilft|funktioniert-nicht|nicht-funktioniert)|\
         (ce-qui-)?ne-(marche|fonctionne)-pas|(lo-que-)?no-funciona",
    ),
    (
        SectionKind::Other,
        "answer|antwort|impact|diagnos(is|e)|(important-)?note|hinweis|example|beispiel|see-also|reference|\
         related(-issue|-link|-error)?|steps-to-reproduce|\
         (more-)?detail|more-info(rmation)?|useful-link|verification|prevention|background|context",
    ),
];

impl SectionKind {
    /// If the text is a label and nothing more, but for a number.
    pub fn of(text: &str) -> Option<Self> {
        static ALL: LazyLock<RegexSet> = LazyLock::new(|| {
            let whole =
                |(_, names)| format!("^(?:the-)?(?:{names})(?:e?[sn])?(?:-s)?(?:-[0-9]+)?$");
            RegexSet::new(LABELS.map(whole)).expect("patterns in the source are valid")
        });
        ALL.matches(&slug(text)).iter().next().map(|at| LABELS[at].0)
    }

    /// Also where more follows, as in "Solution 2: Upgrade" or "Fix (Linux)". "Error: disk full" is a title, though.
    pub fn opening(text: &str) -> Option<Self> {
        let start = || Self::of(text.split_once([':', '('])?.0);
        Self::of(text).or_else(|| start().filter(|label| label.is_answer() || label.is_advice()))
    }

    pub fn is_fix(self) -> bool {
        matches!(self, Self::Fix | Self::Workaround)
    }

    pub fn is_advice(self) -> bool {
        self.is_fix() || self == Self::InVain
    }

    pub fn is_answer(self) -> bool {
        self.is_fix() || self == Self::Cause
    }
}
