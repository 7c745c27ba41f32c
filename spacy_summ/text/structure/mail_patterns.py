"""Patterns for the conventional lines of an email, in all languages at once.

A thread mixes languages: a mail client writes its own lines in that of its user interface.
"""

import re


def _join_phrases(phrases: str) -> str:
    """Return a group that matches any of the regular expressions that `;` separates."""
    return f"(?:{'|'.join(phrase.strip() for phrase in phrases.split(';'))})"


def _compile_pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
CONTACT_DETAIL = re.compile(rf"{ADDRESS.pattern}|https?://|www\.|\d(?:[ ().-]{{0,2}}\d){{8}}| \| ")
CLOCK_TIME = re.compile(r"\d[:.]\d\d\b")
#: The verb of "On 2 March, Ann wrote:".
ATTRIBUTION_VERB = _compile_pattern(
    r"\b"
    + _join_phrases(
        r"""wrote; writes; a écrit; schrieb; escribió; ha scritto; escreveu; schreef;
        het volgende geschreven; skrev(?: følgende)?; kirjoitti; napisał\S*; pisze; nap[ií]?sal\S*;
        написал\S*; пишет; yazdı; írta; έγραψε; a scris; va escriure; menulis; كتب"""
    )
    + r"(?!\w)|[写寫]道|のメール|は?書きました|님이 작성"
)

_SENDER_FIELD = _join_phrases(
    """from; von; de; da; van; fra; från; od; lähettäjä; kimden; от; 发件人; 寄件者; 差出人;
    보낸 사람"""
)
_DATE_FIELD = _join_phrases(
    """sent; date; gesendet; datum; envoyé; enviad[oa](?: el| em)?; fecha; data; inviato; verzonden;
    sendt; dato; skickat; wysłano; odesláno; lähetetty; tarih; отправлено; дата; 发送时间; 日期;
    送信日時; 日時; 보낸 날짜"""
)
_OTHER_FIELD = _join_phrases(
    """to; b?cc; subject; reply-to; importance; attachments; an; betreff; à; objet; para; asunto;
    assunto; a; oggetto; aan; onderwerp; til; emne; kopi; till; ämne; do; temat; komu; předmět;
    vastaanottaja; aihe; kime; konu; кому; копия; тема; 收件人; 抄送; 主题;
    宛先; 件名; 받는 사람; 제목"""
)
HEADER_FIELD = _compile_pattern(
    rf"\*?(?:(?P<sender>{_SENDER_FIELD})|(?P<date>{_DATE_FIELD})|{_OTHER_FIELD})\s?[:：]\*?\s*"
)
_QUOTE_LABEL = _join_phrases(
    """original (?:message|appointment); forwarded (?:message|by .*);
    (?:ursprüngliche|weitergeleitete) nachricht; original-nachricht;
    message (?:d['’]origine|original|transféré); mensaje (?:original|reenviado);
    messaggio (?:originale|inoltrato); mensagem (?:original|encaminhada);
    (?:oorspronkelijk|doorgestuurd) bericht; (?:opprinnelig|videresendt) melding;
    oprindelig meddelelse; ursprungligt meddelande; (?:исходное|пересылаемое) сообщение; 原始邮件;
    转发的?邮件; 元のメッセージ; 원본 메시지"""
)
QUOTE_SEPARATOR = _compile_pattern(
    rf"-{{2,}} ?{_QUOTE_LABEL} ?-{{2,}}|(?:begin|anfang der|début du|inicio del) .{{0,12}}"
    r"(?:message|nachricht|réexpédié|reenviado) ?:"
)

GREETING = _compile_pattern(
    _join_phrases(
        """hi; hello; hey; dear; greetings; good (?:morning|afternoon|evening|day); hallo;
        liebe[rs]?;
        sehr geehrte[rs]?; guten (?:morgen|tag|abend); moin; bonjour; bonsoir; salut; ch[eè]re?s?;
        hola; estimad[oa]s?; querid[oa]s?; buen[oa]s (?:días|tardes); ciao; buongiorno; gentile;
        car[oa]; olá; prezad[oa]s?; bom dia; boa tarde; beste; geachte; hoi; hei; hej; kjære;
        dzień dobry; cześć; dobrý den; merhaba; здравствуйте; привет; добрый день; уважаем\\w+;
        [你您]好; 안녕하세요"""
    )
    + r"\b"
)
CLOSING = _compile_pattern(
    _join_phrases(
        r"""(?:with )?(?:(?:very )?best |kind(?:est)? |warm(?:est)? |many )?(?:regards|wishes);
        (?:many )?thanks(?: again| in advance| a lot| so much)?(?: (?:and|&) (?:\w+ )?regards)?;
        thank you(?: very much| in advance)?; (?:all the )?best; cheers; br; rgds; thx; warmly;
        (?:yours )?(?:sincerely|faithfully|truly)(?: yours)?; yours; respectfully; take care;
        talk soon; (?:mit )?(?:\w+ )?gr[uü](?:ß|ss)(?:en?)?; mfg; [lv]g; (?:vielen )?danke?;
        (?:bien )?(?:cordialement|à vous); amicalement; merci; bonne journée; (?:un )?saludos?;
        saludos cordiales; atentamente; gracias; (?:cordiali |distinti )?saluti; grazie;
        atenciosamente; cumprimentos; abraços?; obrigad[oa];
        (?:met )?(?:vriendelijke )?groet(?:en)?;
        (?:med )?(?:ven[n]?lig |beste )?hilsen; (?:med )?(?:vänliga? )?hälsning(?:ar)?; mvh;
        (?:ystävällisin )?terveisin; pozdrawiam; s pozdravem; saygılarımla; с уважением; спасибо;
        谢谢; 此致; 祝好; (?:どうぞ)?(?:よろしく|宜しく)お願い(?:いた|致)?します; 감사합니다"""
    )
    + r"(?:[,.!，。！]+\s*|$)"
)
POSTSCRIPT = _compile_pattern(r"p\.? ?(?:p\.? ?)?s\b")
#: The line that a mail client appends.
CLIENT_SIGNATURE = _compile_pattern(
    _join_phrases(
        """sent (?:from|with|via|using); get; von meinem; gesendet (?:von|mit);
        envoyé (?:de|depuis);
        enviado d(?:esde|o); inviato da; verstuurd vanaf; sendt fra; skickat från;
        отправлено [си]з?;
        发自我的"""
    )
    + r".{0,20}?(?:iphone|ipad|android|galaxy|samsung|blackberry|phone|mobile?|outlook|mail|tablet)"
    r"(?: [\w-]+){0,3}\.?(?: ?<?http\S+)?$"
)

#: A phrase that by itself identifies a legal or mailing-list notice, or an image placeholder.
NOTICE = _compile_pattern(
    _join_phrases(
        r"""if you are not (?:the|an) (?:intended|named) (?:recipient|addressee);
        if you (?:have )?received? this .{0,30}(?:in error|by mistake);
        ^(?:confidentiality|legal|privacy) (?:notice|note|disclaimer)\s?:;
        you(?: are|'re| have)? receiv(?:ed|ing) this .{0,30}because; ^to unsubscribe\b;
        ^unsubscribe\b; (?:click|tap) here to unsubscribe; ^\S+ mailing list(?: --|$);
        ^-+ next part -+$; attachment was scrubbed\.\.\.; ^url: ?<?http\S+$;
        ^\[(?:cid|image):[^\]]*\](?:<\S+>)?$;
        /(?:mailman/)?listinfo/; consider the environment before printing;
        ^(?:caution|warning|external)\W.{0,40}(?:originated|came|sent) from outside;
        ^this (?:e-?mail|message) (?:has been|was) (?:scanned|checked) for vir;
        nicht der (?:richtige|beabsichtigte) (?:adressat|empfänger); irrtümlich erhalten;
        reçu ce (?:message|courriel) par erreur; recibido este (?:mensaje|correo) por error"""
    )
)
#: A notice refers to the message itself, and to its secrecy and its recipient.
SELF_REFERENCE = _compile_pattern(
    r"\b(?:this|diese|ce|este?a?|quest[oa]|dit|deze|denne) (?:electronic )?"
    r"(?:e-?mail|e-post|mess?ag|communication|transmission|nachricht|courriel|mensa|correo|bericht)"
)
SECRECY = _compile_pattern(r"confiden[tcz]i[ae]l|privileged|vertraulich|riservat|vertrouwelijk")
RECIPIENT = _compile_pattern(
    r"addressee|recipient|intended (?:only|solely)|empfänger|adressat|destinat[aá]|geadresseerde"
)
