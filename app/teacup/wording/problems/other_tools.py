"""Text in other encodings, and other tools' files."""

from teacup.wording.language import N_, NN_, Message

SENTENCES: dict[str, Message] = {
    "encoding-unknown": N_("“%(encoding)s” is not a text encoding that Teacup knows."),
    "encoding-wrong": N_(
        "%(file)s cannot be read as %(encoding)s. Choose another encoding, or save it as UTF-8."
    ),
    "encoding-wrong-for-names": N_(
        "The names in this zip cannot be read as %(encoding)s. Choose another encoding."
    ),
    # What Teacup reads
    "tm-kind-missing": N_(
        "%(file)s is damaged: its manifest.json does not say what kind of project it is. "
        "Download or copy it again."
    ),
    "tm-not-images": N_(
        "%(file)s is a Teachable Machine %(kind)s project. Teacup reads image ones."
    ),
    "idx-stray-file": N_("%(file)s is not one of the IDX files."),
    "two-sets": N_("%(file)s holds two sets: %(one)s and %(other)s. Give it one."),
    "idx-half-missing": N_("%(file)s has no %(half)s file beside it."),
    "not-idx-images": N_("%(file)s is not an IDX file of one-byte grey images."),
    "not-idx-labels": N_("%(file)s is not an IDX file of one-byte labels."),
    "idx-too-large": N_(
        "%(file)s must hold at most %(most)s images, of at most %(side)s pixels each way."
    ),
    "images-grow": N_("%(file)s would unpack to far more than a file of images does."),
    "images-cut-off": N_("%(file)s is damaged: it is cut off. Download or copy it again."),
    "idx-label-count": NN_(
        "%(file)s is damaged: it does not hold one label for its %(count)s image. "
        "Download or copy it again.",
        "%(file)s is damaged: it does not hold one label for each of %(count)s images. "
        "Download or copy it again.",
    ),
    "idx-image-count": NN_(
        "%(file)s is damaged: it does not hold the %(count)s image it says. "
        "Download or copy it again.",
        "%(file)s is damaged: it does not hold the %(count)s images it says. "
        "Download or copy it again.",
    ),
    "genai-stray-file": N_("%(file)s is not one of the GenAI Teachable Machine project's photos."),
    "pixel-stray-file": N_("%(file)s is not one of the tables of pixels that were read."),
    "pixels-not-square": N_(
        "%(file)s is a table of numbers, but a row is not the pixels of one square grey image, "
        "%(least)s to %(side)s pixels each way. Bring the images as files, "
        "in a folder for each class."
    ),
    # Translators: Teacup knows this heading only in English.
    "pixel-label-unclear": N_(
        "%(file)s could have its labels in the first column or in the last. "
        "Give it a row of headings, with “label” over the right one."
    ),
    "pixel-labels-not-unicode": N_(
        "%(file)s has labels that cannot be read. Save it as CSV UTF-8."
    ),
    "pixel-row-length": N_("Row %(row)s of %(file)s is not as long as the first row."),
    "pixel-out-of-range": N_(
        "Row %(row)s of %(file)s has a pixel that is not a number from 0 to %(most)s."
    ),
    # What it only names
    "video-not-photo": N_(
        "%(file)s is a video, not a photo. Bring still photos, or use the camera in Teacup."
    ),
    "parquet-not-photo": N_(
        "%(file)s is a Parquet table, which Teacup does not read. "
        "Bring its photos as files, in a folder for each class."
    ),
    "arrays-not-photo": N_(
        "%(file)s holds NumPy arrays, which Teacup does not read. "
        "Bring its photos as files, in a folder for each class."
    ),
    "model-not-photo": N_(
        "%(file)s is a trained model (TensorFlow.js, Keras, Lite or ONNX), and holds no photos. "
        "Bring the photos that it learned from, or the project that made it."
    ),
    # Translators: Teachable Machine's menu is in English.
    "tm-model-not-photos": N_(
        "%(file)s is a model exported from Teachable Machine, and holds no photos. Bring the "
        "project: choose “Download project as file” there, or save it with its samples."
    ),
    "onnx-not-photos": N_(
        "%(file)s is an ONNX model that Teacup made for other programs, and holds no photos. "
        "Bring the file from “Download project”, or open the one from “Download model” "
        "under Test & export."
    ),
    "boxes-not-classes": N_(
        "%(file)s is an object detection set (%(kind)s): it marks boxes inside photos. "
        "Teacup learns one class for a whole photo. Bring photos in a folder for each class."
    ),
}
