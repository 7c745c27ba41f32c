"""The steps that need a pretrained model. Nothing here imports torch until a model is used."""
