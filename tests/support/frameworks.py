"""One interface to each adapter in its framework, behind an in-memory retriever."""

import re
from typing import NamedTuple

from support import require_package

PASSAGES = [
    "The ferry carries 300 passengers. The last ferry leaves at 23:40. Bicycles travel free.",
    "The museum opened in 1962. Its café serves lunch until three.",
    "Parking costs two euros an hour. The garage has 400 spaces on\nthree floors.",
]
QUESTION = "When does the last ferry leave?"
ANSWER = "The last ferry leaves at 23:40."
_VOCABULARY = sorted(set(re.findall(r"\w+", " ".join(PASSAGES).lower())))


class Result(NamedTuple):
    id: str
    text: str
    metadata: dict


def embed_text(text):
    words = re.findall(r"\w+", text.lower())
    return [float(words.count(word)) for word in _VOCABULARY]


def count_bytes(text):
    return len(text.encode())


class Framework:
    def make_items(self, texts, scores=None):
        rows = enumerate(zip(texts, scores or [None] * len(texts), strict=True))
        return [self.make_item(f"id{i}", text, {"page": i}, score) for i, (text, score) in rows]

    def compress_texts(self, texts, query=QUESTION, scores=None, **settings):
        items = self.compress(self.adapter_class(**settings), self.make_items(texts, scores), query)
        return self.read_items(items)


class LangChain(Framework):
    module_name = "spacy_summ.integrations.langchain"

    def __init__(self):
        require_package("langchain_classic")
        from spacy_summ.integrations.langchain import SummaryCompressor

        self.adapter_class = SummaryCompressor

    def make_item(self, item_id, text, metadata, score):
        from langchain_core.documents import Document

        score_metadata = {} if score is None else {"relevance_score": score}
        return Document(text, id=item_id, metadata=metadata | score_metadata)

    def read_items(self, items):
        return [Result(item.id, item.page_content, item.metadata) for item in items]

    def compress(self, adapter, items, query):
        return adapter.compress_documents(items, query)

    def make_retriever(self):
        from langchain_core.embeddings import Embeddings
        from langchain_core.vectorstores import InMemoryVectorStore

        class WordCountEmbeddings(Embeddings):
            def embed_documents(self, texts):
                return list(map(embed_text, texts))

            def embed_query(self, text):
                return embed_text(text)

        store = InMemoryVectorStore(WordCountEmbeddings())
        store.add_documents(self.make_items(PASSAGES))
        return store.as_retriever()

    def make_pipeline(self, adapter):
        from langchain_classic.retrievers import ContextualCompressionRetriever

        retriever = self.make_retriever()
        return ContextualCompressionRetriever(base_compressor=adapter, base_retriever=retriever)

    def run_pipeline(self, pipeline, query):
        return self.read_items(pipeline.invoke(query))

    async def run_pipeline_async(self, pipeline, query):
        return self.read_items(await pipeline.ainvoke(query))


class LlamaIndex(Framework):
    module_name = "spacy_summ.integrations.llama_index"

    def __init__(self):
        require_package("llama_index")
        from spacy_summ.integrations.llama_index import SummaryPostprocessor

        self.adapter_class = SummaryPostprocessor

    def make_item(self, item_id, text, metadata, score):
        from llama_index.core.schema import NodeWithScore, TextNode

        return NodeWithScore(node=TextNode(id_=item_id, text=text, metadata=metadata), score=score)

    def read_items(self, items):
        return [Result(item.node_id, item.get_content(), item.metadata) for item in items]

    def compress(self, adapter, items, query):
        return adapter.postprocess_nodes(items, query_str=query)

    def make_retriever(self):
        from llama_index.core import MockEmbedding, VectorStoreIndex

        class WordCountEmbedding(MockEmbedding):
            def _get_text_embedding(self, text):
                return embed_text(text)

            def _get_query_embedding(self, query):
                return embed_text(query)

            async def _aget_query_embedding(self, query):
                return embed_text(query)

        nodes = [item.node for item in self.make_items(PASSAGES)]
        index = VectorStoreIndex(nodes, embed_model=WordCountEmbedding(len(_VOCABULARY)))
        return index.as_retriever(similarity_top_k=len(nodes))

    def make_pipeline(self, adapter):
        from llama_index.core.llms import MockLLM
        from llama_index.core.query_engine import RetrieverQueryEngine

        # MockLLM answers with its prompt.
        return RetrieverQueryEngine.from_args(
            self.make_retriever(), llm=MockLLM(), node_postprocessors=[adapter]
        )

    def run_pipeline(self, pipeline, query):
        return self.read_items(pipeline.query(query).source_nodes)

    async def run_pipeline_async(self, pipeline, query):
        return self.read_items((await pipeline.aquery(query)).source_nodes)


class Haystack(Framework):
    module_name = "spacy_summ.integrations.haystack"

    def __init__(self):
        require_package("haystack")
        from spacy_summ.integrations.haystack import SummaryCompressor

        self.adapter_class = SummaryCompressor

    def make_item(self, item_id, text, metadata, score):
        from haystack import Document

        return Document(id=item_id, content=text, meta=metadata, score=score)

    def read_items(self, items):
        return [Result(item.id, item.content, item.meta) for item in items]

    def compress(self, adapter, items, query):
        return adapter.run(query, items)["documents"]

    def make_retriever(self):
        from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
        from haystack.document_stores.in_memory import InMemoryDocumentStore

        store = InMemoryDocumentStore()
        store.write_documents(self.make_items(PASSAGES))
        return InMemoryBM25Retriever(store)

    def make_pipeline(self, adapter):
        from haystack import Pipeline

        pipeline = Pipeline()
        pipeline.add_component("retriever", self.make_retriever())
        pipeline.add_component("compressor", adapter)
        pipeline.connect("retriever.documents", "compressor.documents")
        return pipeline

    def run_pipeline(self, pipeline, query):
        return self.read_items(pipeline.run({"query": query})["compressor"]["documents"])

    async def run_pipeline_async(self, pipeline, query):
        outputs = await pipeline.run_async({"query": query})
        return self.read_items(outputs["compressor"]["documents"])


#: The output for `QUESTION` within a budget that fits only `ANSWER`.
EXPECTED_RESULTS = [Result("id0", ANSWER, {"page": 0, "summary_offsets": [[34, 65]]})]
