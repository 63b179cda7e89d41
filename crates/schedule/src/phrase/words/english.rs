//! English vocabulary, in lower case. A space in a spelling also matches a hyphen.

use super::Word::*;
use super::{DAY, HOUR, MINUTE, MONTH, QUARTER, QUARTER_HOUR, SECOND, Vocabulary, WEEK, YEAR};
use crate::phrase::clause::DayPart;
use crate::set::Set;

pub(super) const VOCABULARY: Vocabulary = &[
    (&[Half], "half"),
    (&[A], "a|an"),
    (&[SECOND], "s|sec|secs|second|seconds"),
    (&[MINUTE], "m|min|mins|minute|minutes"),
    (&[QUARTER_HOUR], "quarter hour|quarter of an hour|quarters of an hour"),
    (&[HOUR], "h|hr|hrs|hour|hours"),
    (&[DAY], "d|day|days"),
    (&[WEEK], "w|wk|wks|week|weeks"),
    (&[MONTH], "month|months"),
    (&[QUARTER], "quarter|quarters"),
    (&[YEAR], "yr|yrs|year|years"),
    (&[HourMark], "o'clock|oclock|o clock"),
    (&[Times], "times|x"),
    (&[Number(1), Times], "once|one time"),
    (&[Number(2), Times], "twice"),
    (&[Number(3), Times], "thrice"),
    // Days
    (&[Month(1)], "jan|january"),
    (&[Month(2)], "feb|february"),
    (&[Month(3)], "mar|march"),
    (&[Month(4)], "apr|april"),
    (&[Month(5)], "may"),
    (&[Month(6)], "jun|june"),
    (&[Month(7)], "jul|july"),
    (&[Month(8)], "aug|august"),
    (&[Month(9)], "sep|sept|september"),
    (&[Month(10)], "oct|october"),
    (&[Month(11)], "nov|november"),
    (&[Month(12)], "dec|december"),
    (&[Weekday(1)], "mon|monday"),
    (&[Weekday(2)], "tue|tues|tuesday"),
    (&[Weekday(3)], "wed|weds|wednesday"),
    (&[Weekday(4)], "thu|thur|thurs|thursday"),
    (&[Weekday(5)], "fri|friday"),
    (&[Weekday(6)], "sat|saturday"),
    (&[Weekday(7)], "sun|sunday"),
    (&[Every, Weekday(1)], "mondays"),
    (&[Every, Weekday(2)], "tuesdays"),
    (&[Every, Weekday(3)], "wednesdays"),
    (&[Every, Weekday(4)], "thursdays"),
    (&[Every, Weekday(5)], "fridays"),
    (&[Every, Weekday(6)], "saturdays"),
    (&[Every, Weekday(7)], "sundays"),
    (&[Weekdays(Set::MONDAY_TO_FRIDAY)], "weekday|weekdays|all weekdays|m f|week day|week days"),
    (&[Weekdays(Set::MONDAY_TO_FRIDAY), Part(DayPart::Night)], "weeknight|weeknights"),
    (&[Weekdays(Set::WEEKEND)], "weekend|weekends|weekend day|weekend days"),
    (&[Working], "workday|workdays|work day|work days|working day|working days|business day|business days"),
    (&[NotWorking], "non working day|non working days|day off|days off"),
    (&[Holidays], "holiday|holidays|public holiday|public holidays"),
    (&[DaysAhead(0)], "today"),
    (&[DaysAhead(0), Part(DayPart::Night)], "tonight|tonite"),
    (&[DaysAhead(1)], "tomorrow|tmr|tmrw|tommorow|tomorow"),
    (&[DaysAhead(2)], "day after tomorrow"),
    (&[Next, Next, WEEK], "week after next"),
    (&[Month(1), Ordinal(1)], "new year's day|new years day"),
    (&[Month(12), Ordinal(24)], "christmas eve"),
    (&[Month(12), Ordinal(25)], "christmas day"),
    (&[Month(12), Ordinal(31)], "new year's eve|new years eve"),
    (&[Parity(1)], "odd|odd numbered"),
    (&[Parity(0)], "even|even numbered"),
    (&[This], "this"),
    (&[Next], "next"),
    (&[Last], "last|final"),
    (
        &[FromEnd, Ordinal(2)],
        "penultimate|next to last|second to last|second last|second to the last|2nd to last|2nd last",
    ),
    (&[FromEnd, Ordinal(3)], "third to last|third last|third to the last|3rd to last|3rd last"),
    (&[Edge(1)], "start of|beginning of"),
    (&[Edge(-1)], "end"),
    // Times of day
    (&[Part(DayPart::Am)], "am|a m|a.m|a.m."),
    (&[Part(DayPart::Pm)], "pm|p m|p.m|p.m."),
    (&[Part(DayPart::Morning)], "morning"),
    (&[Part(DayPart::Afternoon)], "afternoon"),
    (&[Part(DayPart::Evening)], "evening"),
    (&[Part(DayPart::Night)], "night"),
    (&[Every, Part(DayPart::Morning)], "mornings"),
    (&[Every, Part(DayPart::Afternoon)], "afternoons"),
    (&[Every, Part(DayPart::Evening)], "evenings"),
    (&[Every, Part(DayPart::Night)], "nights|nightly"),
    (&[Noon], "noon|noontime|midday"),
    (&[Midnight], "midnight"),
    (&[SameTime], "at this time"),
    (&[SameTime, DaysAhead(1)], "this time tomorrow|same time tomorrow"),
    (
        &[Hourly(0)],
        "on the hour|at the hour|full hour|top of the hour|top of every hour|top of each hour|start of every hour|start of each hour",
    ),
    (&[Hourly(30)], "on the half hour"),
    (&[Hourly(0), And, Hourly(30)], "on the hour and half hour|on the hour and the half hour"),
    (&[Number(15), MINUTE, Past], "quarter past|a quarter past|quarter after|a quarter after"),
    (&[Number(15), MINUTE, To], "quarter to|a quarter to"),
    (&[Number(30), MINUTE, Past], "half past"),
    (&[Past], "past|after"),
    // Frequency and limits
    (&[Every], "every|each|per|every single|each and every"),
    (&[Every, HOUR], "hourly"),
    (&[Every, Half, HOUR], "half hourly"),
    (&[Every, DAY], "daily|everyday"),
    (&[Every, DAY, Except], "every day but|daily but"),
    (&[Every, WEEK], "weekly"),
    (&[Every, MONTH], "monthly"),
    (&[Every, QUARTER], "quarterly"),
    (&[Every, YEAR], "yearly|annually"),
    (&[Every, Number(2), WEEK], "fortnightly|every fortnight"),
    (&[Number(2), WEEK], "a fortnight"),
    (&[Biweekly], "biweekly|bi weekly"),
    (&[Other], "other"),
    (&[Intervals], "interval|intervals"),
    (&[From], "from|starting|starting from|beginning|beginning from|as of"),
    (&[Between], "between"),
    (&[To], "to|through|thru|-|~"),
    (&[Until], "until|till|til|up to|ending"),
    (&[Onwards], "onward|onwards"),
    (&[Before], "before"),
    (&[Later], "later|from now"),
    (&[Except], "except|except for|excluding|but not|not on|skip|skipping|other than|apart from"),
    (&[Excepted], "excluded|excepted"),
    // Connectives
    (&[At], "at|@"),
    (&[On], "on"),
    (&[In], "in|in another"),
    (&[Of], "of|'s"),
    (&[The], "the"),
    (&[And], "and|&|/|plus|as well as|and again"),
    (&[And, At], "also at"),
    (&[Or], "or"),
    (&[Comma], ",|;|.|:|!|?|(|)|\""),
    (&[During], "during"),
    (
        &[Filler],
        "please|sharp|exactly|only|thanks|repeat|coming|this coming|from now on|starting now|inclusive|'s time|\
        ' time|on the dot",
    ),
    // Zones. CST, IST and BST each name several, so they are vague.
    (&[Zone(Some("Asia/Shanghai"))], "beijing time|china time|shanghai time|china standard time"),
    (&[Zone(Some("Asia/Hong_Kong"))], "hong kong time|hkt"),
    (&[Zone(Some("Asia/Tokyo"))], "tokyo time|japan time|jst"),
    (&[Zone(Some("Asia/Singapore"))], "singapore time|sgt"),
    (&[Zone(Some("Asia/Kolkata"))], "india time"),
    (&[Zone(Some("Australia/Sydney"))], "sydney time"),
    (&[Zone(Some("Europe/London"))], "london time|uk time"),
    (&[Zone(Some("Europe/Paris"))], "paris time|cet|cest"),
    (&[Zone(Some("Europe/Berlin"))], "berlin time"),
    (&[Zone(Some("America/New_York"))], "new york time|eastern time|eastern|et|est|edt"),
    (&[Zone(Some("America/Chicago"))], "chicago time|central time"),
    (&[Zone(Some("America/Los_Angeles"))], "los angeles time|pacific time|pacific|pt|pst|pdt"),
    // Zones that we do not read must not pass as part of a request.
    (
        &[Vague],
        "aest|aedt|acst|acdt|awst|nzst|nzdt|kst|msk|eet|eest|sast|brt|akst|akdt|hst|ast|adt|gst|ict|pkt|wib|zulu",
    ),
    // The request
    (&[Vague], "on my|on our|on his|on her|on their|at breakfast|at lunch|at dinner|at work|at home|payday"),
    (&[Vague], "awake|asleep|the sun"),
    (&[Ask], "set a reminder for|set an alarm for"),
    (&[Ask], "remind me|remind us|wake me|wake me up|ping me|notify me|alert me|tell me|don't forget|remember"),
    (
        &[Verb],
        "remind|notify|tell|run|execute|trigger|send|email|post|check|back up|backup|sync|generate|summarise|\
        summarize|fetch|poll|ping|refresh|update|export|import|upload|download|clean|delete|archive|restart|call|\
        take|drink|water|pay|submit|write|read|review|create|make|set|schedule|turn|give|get|show|scan|publish|\
        collect|do|go",
    ),
    (
        &[Topic],
        "report|reports|summary|digest|news|weather|sales|data|meeting|meetings|standup|stand up|agenda|tasks|alarm|\
        reminder",
    ),
    (
        &[Measure],
        "pill|pills|tablet|tablets|glass|glasses|cup|cups|items|articles|stories|headlines|rows|files|pages|km|ml|%",
    ),
    (
        &[Qualifier],
        "about|by|for|not|no|never|don't|but|if|when|whenever|also|too|including|yesterday|previous|early|late|off|\
        stop",
    ),
    (
        &[Vague],
        "around|approximately|approx|roughly|ish|or so|within|soon|sometime|sometimes|occasionally|often|randomly|\
        random|few|several|couple|unless|while|since|lunar|sunrise|sunset|dawn|dusk|lunchtime|bedtime|overnight|\
        christmas|xmas|easter|thanksgiving|halloween|ramadan|new year|eve|spring|summer|autumn|winter|semester|\
        fiscal|mid|middle|bimonthly|bi monthly|semi|biannually|alternate|alternating|fortnight|business hours|\
        working hours|office hours|work hours|time|timezone|cst|cdt|mst|mdt|ist|bst|ms|millisecond|milliseconds",
    ),
];

pub(super) const CARDINALS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
    fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety";

pub(super) const ORDINALS: &str = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth \
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth";
