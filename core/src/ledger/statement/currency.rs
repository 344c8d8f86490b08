//! Currencies, as statements name them.

use std::fmt;

/// The codes of ISO 4217, and a few that it has lately withdrawn.
const CODES: &str = "\
AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF CLP \
CNH CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HRK HTG \
HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD \
MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF \
SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS \
VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG";
/// In a heading such as `Top up`, these are likelier to be words.
const WORDS: [&str; 10] = ["ALL", "CUP", "Fr", "Ft", "MOP", "R", "SVC", "TL", "TOP", "TRY"];

const DOLLARS: &str = "\
USD ARS AUD BBD BMD BND BRL BSD BZD CAD CLP COP CUP DOP FJD GYD HKD JMD KYD LRD MXN NAD NZD SBD SGD SRD TTD TWD UYU XCD";
const POUNDS: &str = "GBP EGP FKP GIP LBP SHP SSP SYP";
const RUPEES: &str = "INR LKR MUR NPR PKR SCR";

/// Each sign or short name, and the currencies that it stands for.
const SIGNS: &[(&str, &str)] = &[
    ("$", DOLLARS),
    ("Dollar", DOLLARS),
    ("Dollars", DOLLARS),
    ("US$", "USD"),
    ("A$", "AUD"),
    ("AU$", "AUD"),
    ("C$", "CAD NIO"),
    ("CA$", "CAD"),
    ("HK$", "HKD"),
    ("MX$", "MXN"),
    ("NZ$", "NZD"),
    ("R$", "BRL"),
    ("S$", "SGD"),
    ("€", "EUR"),
    ("Euro", "EUR"),
    ("Euros", "EUR"),
    ("£", POUNDS),
    ("Pounds", POUNDS),
    ("Yen", "JPY"),
    ("¥", "CNY CNH JPY"),
    ("￥", "CNY CNH JPY"),
    ("₹", "INR"),
    ("Rs", RUPEES),
    ("₨", RUPEES),
    ("रु", RUPEES),
    ("Rupee", RUPEES),
    ("Rupees", RUPEES),
    ("Rp", "IDR"),
    ("RM", "MYR"),
    ("kr", "DKK ISK NOK SEK"),
    ("zł", "PLN"),
    ("Kč", "CZK"),
    ("₩", "KRW KPW"),
    ("₽", "RUB"),
    ("₺", "TRY"),
    ("₦", "NGN"),
    ("₱", "PHP"),
    ("₪", "ILS"),
    ("₫", "VND"),
    ("฿", "THB"),
    ("₴", "UAH"),
    ("₸", "KZT"),
    ("Fr", "CHF XAF XOF XPF"),
    ("Ft", "HUF"),
    ("R", "ZAR"),
    ("TL", "TRY"),
];

/// A code or a sign.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Currency(&'static str);

impl Currency {
    const UNKNOWN: Self = Self("(another currency)");

    /// What a workbook marks as a currency is one, even if we do not know its sign.
    #[cfg_attr(not(feature = "statements"), expect(dead_code))]
    pub(super) fn marked(sign: &str) -> Option<Self> {
        Some(sign.trim()).filter(|it| !it.is_empty()).map(|it| Self::within(it).unwrap_or(Self::UNKNOWN))
    }

    /// In any letter case, and with or without the point of `Rs.`.
    pub(crate) fn named(word: &str) -> Option<Self> {
        let word = word.trim_end_matches('.');
        let mut names = SIGNS.iter().map(|&(sign, _)| sign).chain(CODES.split(' ').filter(|_| word.len() == 3));
        names.find(|name| name.eq_ignore_ascii_case(word)).map(Self)
    }

    /// The last that a heading or a number format names, as in `Amount (USD)`, `amount_usd` or `Amount$`.
    pub(crate) fn within(text: &str) -> Option<Self> {
        let is_sign = |it: char| !it.is_alphabetic() && SIGNS.iter().any(|(sign, _)| sign.chars().eq([it]));
        let spaced = without_camel_case(text);
        let words = spaced.split(|character: char| !character.is_alphabetic() && !is_sign(character));
        let is_meant = |&Self(name): &Self| {
            let end = text.trim_end_matches([')', ']', '.', ' ']);
            let is_suffix = name != "ALL" && end.ends_with(&format!("_{}", name.to_lowercase()));
            let is_last = end.strip_suffix(name).is_some_and(|before| !before.ends_with('/'));
            let is_alone = text.chars().filter(|it| it.is_alphabetic()).eq(name.chars());
            !WORDS.contains(&name) || is_last || is_suffix || is_alone
        };
        let sign_in = |word: &str| Self::named(word.matches(is_sign).next()?);
        words.rev().find_map(|word| Self::named(word).filter(is_meant).or_else(|| sign_in(word)))
    }

    /// Whether it can stand for the currency that was signed as `code`. An unknown sign fits one whose sign is unknown.
    pub(crate) fn fits(self, code: &str) -> bool {
        if self == Self::UNKNOWN {
            let mut with_known_signs = SIGNS.iter().flat_map(|(_, codes)| codes.split(' '));
            return !with_known_signs.any(|known| known.eq_ignore_ascii_case(code.trim()));
        }
        let codes = SIGNS.iter().find(|(sign, _)| *sign == self.0).map_or("", |(_, codes)| codes);
        codes.split(' ').chain([self.0]).any(|known| known.eq_ignore_ascii_case(code.trim()))
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

/// `AmountUSD` becomes `Amount USD`.
pub(super) fn without_camel_case(text: &str) -> String {
    let mut spaced = String::new();
    for character in text.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_names_its_currency_or_none() {
        for (heading, currency) in [
            ("Amount (USD)", Some("USD")),
            ("amount_inr", Some("INR")),
            ("Withdrawal Amt.(Rs.)", Some("Rs")),
            ("Betrag€", Some("€")),
            ("Amount US$", Some("US$")),
            ("Tutar (TRY)", Some("TRY")),
            ("TOP UP AMOUNT", None),
            ("Net fee, all lines", None),
        ] {
            assert_eq!(Currency::within(heading), currency.map(Currency), "{heading}");
        }
    }
}
