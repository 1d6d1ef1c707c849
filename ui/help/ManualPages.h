#pragma once

#include <QString>

#include <vector>

class QTextDocument;

// The manual's text, which is built in. A page is named by its path in the project: "docs/editing.md".

namespace brushwalk {

struct ManualPage {
    QString path;
    QString title;
};

/// The tutorial, then those of the README's table in its order, then any others.
const std::vector<ManualPage>& manualPages();

/// Fills the document with the page; any file but Markdown is shown as code. False when there is no such file.
bool readManualPage(const QString& path, QTextDocument& document);

struct ManualSection {
    QString heading;
    /// What a link gives after its "#".
    QString anchor;
    /// Of the heading and of the end of its text, in the document.
    int start = 0;
    int end = 0;
};

std::vector<ManualSection> sectionsOf(const QTextDocument& document);

struct ManualMatch {
    ManualPage page;
    ManualSection section;
};

/// The sections that hold every word. Those with the words in their heading lead, then those with the whole phrase.
std::vector<ManualMatch> searchManual(const QString& words);

} // namespace brushwalk
