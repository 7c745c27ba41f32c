"""Vietnamese."""

import re

from .base import LanguageData, compile_cues, split_words

DATA = LanguageData(
    uses_word_tokenizer=True,
    # A token is a syllable, so the entries of spaCy's list that contain "_" never match.
    stop_word_pattern=re.compile("một|nhiên|hoặc|nhằm|song|dù|hãy"),
    content_words=split_words("""
        anh bà bài bác bán bản bộ cao cây chính chung chủ con cuộc cơ dân dữ giá giảm họp khách
        lớn lượng lời mạnh mức nghe nguồn người nhà nhóm nước phía phần quả quan số sáng thanh
        thuộc tin tuổi tháng tính tăng tạo việc vùng xa xuất yêu điều điểm đầu đường ý
    """),
    answer_type_patterns=compile_cues(
        person="ai",
        time="(khi|năm|ngày|lúc) nào|bao giờ",
        quantity="bao (nhiêu|lâu)",
        location="đâu",
    ),
    words_before_verbs=split_words("đã sẽ đang bị hãy chưa"),
)
