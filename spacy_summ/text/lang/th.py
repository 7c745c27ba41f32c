"""Thai."""

from .base import LanguageData, split_words

DATA = LanguageData(
    uses_word_tokenizer=True,
    words_before_verbs=split_words("จะ ได้ กำลัง ถูก ไม่ ต้อง เคย"),
    verbs=split_words("มี เป็น ทำ ใช้ ให้ กล่าว เปิด ได้รับ ทำให้ พบ อยู่ ไป มา เกิด เรียก บอก ระบุ สามารถ"),
    phrase_connectors=split_words("แห่ง"),
)
