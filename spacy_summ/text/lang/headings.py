"""The words of headings that reveal the structure of a document, in the common languages."""

from .base import split_words


def _split_phrases(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))


#: The labels before the number of a division, as in "Chapter 3", from the largest division down.
PART_LABELS = split_words("part book volume teil buch partie livre parte libro deel часть 部 編")
CHAPTER_LABELS = split_words(
    "chapter item appendix annex kapitel kapittel anhang chapitre annexe capítulo anexo capitolo"
    " hoofdstuk rozdział глава приложение 章"
)
CLAUSE_LABELS = split_words("article section artikel abschnitt artículo sección articolo статья 節")

CONTENTS_HEADINGS = _split_phrases(
    "contents, table of contents, list of figures, list of tables, list of illustrations, inhalt,"
    " inhaltsverzeichnis, abbildungsverzeichnis, tabellenverzeichnis, table des matières, sommaire,"
    " contenido, tabla de contenido, sommario, sumário, inhoud, inhoudsopgave, innhold, indhold,"
    " innehåll, spis treści, содержание, оглавление, 目次, 目录, 목차, विषय सूची, المحتويات"
)
#: In several languages these head a table of contents too.
INDEX_HEADINGS = _split_phrases(
    "index, subject index, author index, register, sachregister, stichwortverzeichnis,"
    " symbolverzeichnis, índice, indice, indeks, указатель, 索引, 색인"
)
REFERENCE_HEADINGS = _split_phrases(
    "references, bibliography, works cited, literature cited, references and notes, citations,"
    " notes and references, further reading, external links, literatur, literaturverzeichnis,"
    " einzelnachweise, quellen, weblinks, références, notes et références, bibliographie,"
    " liens externes, referencias, bibliografía, enlaces externos, referências, bibliografia,"
    " referenties, literatuur, referanser, referenser, litteratur, przypisy, kaynakça, литература,"
    " список литературы, 参考文献, 참고 문헌, 참고문헌, संदर्भ, المراجع"
)
#: Legal notices, and statements about the document instead of its subject.
NOTICE_HEADINGS = _split_phrases(
    "disclaimer, legal disclaimer, legal notice, copyright notice, safe harbor,"
    " safe harbor statement, acknowledgments, acknowledgements, acknowledgment, acknowledgement,"
    " competing interests, haftungsausschluss, impressum, danksagung, mentions légales,"
    " remerciements, aviso legal, agradecimientos, agradecimentos, 免责声明, 致谢, 免責事項, 謝辞"
)
#: Phrases that make any heading that of a notice.
NOTICE_PHRASES = ("forward looking statement", "forward looking information")
#: Unnumbered divisions that rank with chapters.
OPENING_HEADINGS = _split_phrases(
    "abstract, summary, executive summary, preface, foreword, prologue, introduction, vorwort,"
    " einleitung, zusammenfassung, préface, résumé, prólogo, introducción, resumen, введение"
)
CLOSING_HEADINGS = _split_phrases("epilogue, afterword, appendix, glossary, nachwort, épilogue")

#: The fields of a mail header.
MAIL_FIELDS = split_words("from to cc bcc subject date sent reply-to")

#: Tokens that may start a heading or a header line, if a number or a colon follows.
LABEL_CUES = PART_LABELS | CHAPTER_LABELS | CLAUSE_LABELS | MAIL_FIELDS | {"第"}
#: Tokens that may name a section: the last word of a name, or the first character of an unspaced
#: one, which some tokenizers split into characters.
NAME_CUES = frozenset(
    cue
    for name in CONTENTS_HEADINGS | INDEX_HEADINGS | REFERENCE_HEADINGS | NOTICE_HEADINGS
    for cue in (name.split()[-1], *name[0] * ("\u4e00" <= name[0] <= "\u9fff"))
) | {"statements", "looking"}
