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
const WORDS: [&str; 6] = ["ALL", "CUP", "MOP", "SVC", "TOP", "TRY"];

/// Each sign or short name, and the currencies that it stands for.
const SIGNS: [(&str, &str); 33] = [
    (
        "$",
        "USD ARS AUD BBD BMD BND BRL BSD BZD CAD CLP COP CUP DOP FJD GYD HKD JMD KYD LRD MXN NAD NZD SBD SGD SRD TTD TWD UYU XCD",
    ),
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
    ("£", "GBP EGP FKP GIP LBP SHP SSP SYP"),
    ("¥", "CNY CNH JPY"),
    ("￥", "CNY CNH JPY"),
    ("₹", "INR"),
    ("Rs", "INR LKR MUR NPR PKR SCR"),
    ("₨", "INR LKR MUR NPR PKR SCR"),
    ("Rupees", "INR LKR MUR NPR PKR SCR"),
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
];

/// A code or a sign.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Currency(&'static str);

impl Currency {
    /// In any letter case, and with or without the point of `Rs.`.
    pub(crate) fn named(word: &str) -> Option<Self> {
        let word = word.trim_end_matches('.');
        let mut names = SIGNS.iter().map(|&(sign, _)| sign).chain(CODES.split(' ').filter(|_| word.len() == 3));
        names.find(|name| name.eq_ignore_ascii_case(word)).map(Self)
    }

    /// The last that a heading or a number format names, as in `Amount (USD)`, `amount_usd` or `Amount$`.
    pub(crate) fn within(text: &str) -> Option<Self> {
        let is_sign = |character: char| SIGNS.iter().any(|(sign, _)| sign.chars().eq([character]));
        let words = text.split(|character: char| !character.is_alphabetic() && !is_sign(character));
        let is_meant = |&Self(name): &Self| {
            !WORDS.contains(&name) || text.trim_end_matches([')', ']', ' ']).ends_with(name) || text.trim() == name
        };
        let sign_in = |word: &str| Self::named(word.matches(is_sign).next()?);
        words.rev().find_map(|word| Self::named(word).filter(is_meant).or_else(|| sign_in(word)))
    }

    /// Whether it can stand for the currency that was signed as `code`.
    pub(crate) fn fits(self, code: &str) -> bool {
        let codes = SIGNS.iter().find(|(sign, _)| *sign == self.0).map_or("", |(_, codes)| codes);
        codes.split(' ').chain([self.0]).any(|known| known.eq_ignore_ascii_case(code.trim()))
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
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
