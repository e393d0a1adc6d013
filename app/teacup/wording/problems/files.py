"""Why a file cannot be used."""

from teacup.wording.language import N_, NN_, Message

SENTENCES: dict[str, Message] = {
    # Any file
    "empty-file": N_("%(file)s is empty."),
    "file-missing": N_("%(file)s is missing."),
    "file-too-large": N_("%(file)s is larger than %(megabytes)s MB."),
    "file-unreadable": N_("%(file)s cannot be read (%(reason)s)."),
    # Photos
    "pdf-not-photo": N_("%(file)s is a PDF, not a photo."),
    "zip-not-photo": N_("%(file)s is a zip or a document, not a photo."),
    "not-a-photo": N_(
        "%(file)s is not a photo that Teacup reads (JPEG, HEIC, PNG, WebP, AVIF, GIF, BMP or TIFF)."
    ),
    "photo-damaged": N_("%(file)s is cut off or damaged."),
    "photo-crashes": N_("%(file)s is damaged in a way that stops its reader."),
    "photo-stalls": N_("%(file)s takes too long to read."),
    "photo-needs-memory": N_("%(file)s needs more memory to read than Teacup has."),
    "photo-too-large": NN_(
        "%(file)s is too large: %(width)s × %(height)s pixels, "
        "where the limit is %(count)s megapixel.",
        "%(file)s is too large: %(width)s × %(height)s pixels, "
        "where the limit is %(count)s megapixels.",
    ),
    # Folders and zips
    "too-many-files": N_("%(file)s holds more than %(most)s files."),
    "no-readable-photos": N_("%(file)s holds no photos that Teacup can read."),
    "photo-without-class": N_("%(file)s belongs to no class."),
    "not-a-zip": N_("%(file)s is not a zip file."),
    "zip-damaged": N_(
        "%(file)s is damaged: it is cut off, or its list of contents is broken. "
        "Download or copy it again."
    ),
    "damaged-in-zip": N_("%(file)s is damaged inside its zip."),
    "zip-grows": N_("%(file)s would unpack to far more than a zip of photos does."),
    "zip-locked": N_("%(file)s is locked with a password. Zip the folder again without one."),
    "zip-compression": N_(
        "%(file)s uses an unusual kind of compression. Unzip it and use the folder."
    ),
    # Tables
    "not-a-table": N_("%(file)s is not a table that Teacup reads. Save it as CSV UTF-8 or .xlsx."),
    "not-a-workbook": N_("%(file)s is not a workbook that Teacup reads. Save it as CSV."),
    "workbook-too-large": N_("%(file)s is too large a workbook. Save it as CSV."),
    "too-many-cells": N_("%(file)s has more than %(most)s cells. Remove some columns."),
    "too-many-rows": N_("%(file)s has more than %(most)s rows."),
    "quotation-unclosed": N_("%(file)s has a quotation mark that is never closed."),
    # Projects and models. A part is a file inside one.
    "made-by-newer-teacup": N_("%(file)s was made by a newer Teacup. Update Teacup to open it."),
    "model-not-project": N_(
        "%(file)s is a model, not a project. Open it with “Open model” under Test & export."
    ),
    "project-not-model": N_(
        "%(file)s is a project, not a model. Open it with “Open project” on the home page."
    ),
    "not-a-model": N_(
        "%(file)s is not a Teacup model. “Download model” gives one, ending in %(suffix)s."
    ),
    "model-grows": N_("%(file)s would unpack to far more than a model does."),
    "model-view-unknown": N_(
        "%(file)s needs the view “%(view)s”, which this version of Teacup does not have."
    ),
    "model-inconsistent": N_(
        "%(file)s is damaged: its classes or rounds do not add up. Download or copy it again."
    ),
    "model-names-too-many": N_(
        "%(file)s is damaged: it names more photos than a source holds. Download or copy it again."
    ),
    "project-inconsistent": N_(
        "%(file)s is damaged: its classes, photos and runs do not add up. "
        "Download or copy it again."
    ),
    "run-model-unreadable": N_(
        "%(file)s is damaged: the model of “%(run)s” cannot be read. Download or copy it again."
    ),
    "photo-lost": N_(
        "%(file)s is damaged: photo %(photo)s is missing or cannot be read. "
        "Download or copy it again."
    ),
    "part-missing": N_("%(file)s is damaged: %(part)s is missing. Download or copy it again."),
    "part-unreadable": N_(
        "%(file)s is damaged: %(part)s cannot be read. Download or copy it again."
    ),
    "part-too-large": N_(
        "%(file)s is damaged: %(part)s holds far too much. Download or copy it again."
    ),
    "part-not-json": N_(
        "%(file)s is damaged: %(part)s is not valid JSON. Download or copy it again."
    ),
    "part-field-invalid": N_(
        "%(file)s is damaged: %(part)s has no valid “%(field)s”. Download or copy it again."
    ),
    "part-not-array": N_(
        "%(file)s is damaged: %(part)s is not a plain array. Download or copy it again."
    ),
    "part-wrong-numbers": N_(
        "%(file)s is damaged: %(part)s holds the wrong numbers. Download or copy it again."
    ),
    "part-names-unknown": N_(
        "%(file)s is damaged: %(part)s names photos or classes that the project does not have. "
        "Download or copy it again."
    ),
    # Pretrained networks
    "view-needs-download": N_("The “%(view)s” view needs a download of %(megabytes)s MB first."),
    "no-runtime": N_(
        "Quick and Best need ONNX Runtime, which does not work on the computer that runs Teacup. "
        "Pixels works without it. To get it, install Teacup with Python 3.13. On Windows, "
        "install Microsoft's Visual C++ Redistributable too. Then start Teacup again."
    ),
    "no-onnx": N_(
        "This download needs the “onnx” library, which does not work on the computer that runs "
        "Teacup. Whoever runs it can install Teacup again: on Windows, with Microsoft's "
        "Visual C++ Redistributable."
    ),
    "network-damaged": N_(
        "The “%(view)s” view's network is damaged. "
        "Whoever runs Teacup can replace it with “teacup download-models”."
    ),
    "supplied-weights-wrong": N_(
        "%(file)s in the models folder is not the model.safetensors of %(repository)s at "
        "revision %(revision)s, or is damaged. Download it again."
    ),
    "download-wrong": N_(
        "What arrived is not the model.safetensors of %(repository)s at revision %(revision)s, "
        "or is damaged. Download it again."
    ),
    "download-refused": N_(
        "%(repository)s could not be downloaded from huggingface.co: it answered %(status)s. "
        "Try again, or copy the models folder from a computer that has internet."
    ),
    "download-no-connection": N_(
        "%(repository)s could not be downloaded from huggingface.co: there is no connection, or it "
        "broke off. Try again, or copy the models folder from a computer that has internet."
    ),
    "download-blocked": N_(
        "%(repository)s could not be downloaded from huggingface.co: something else answered, such "
        "as the network's filter or sign-in page. Ask for the site to be let through, or copy the "
        "models folder from a computer that has internet."
    ),
    "download-proxy": N_(
        "%(repository)s could not be downloaded from huggingface.co: Teacup cannot use this "
        "computer's proxy. A SOCKS proxy needs an address that starts with socks5:// and "
        "“pip install socksio”. Or copy the models folder from a computer that has internet."
    ),
}
