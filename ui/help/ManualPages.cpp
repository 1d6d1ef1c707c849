#include "ui/help/ManualPages.h"

#include "ui/help/Manual.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextDocument>

#include <algorithm>
#include <array>
#include <map>

namespace brushwalk {
namespace {

QString textOf(const QString& path)
{
    QFile file(":/" + path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

std::vector<ManualPage> listPages()
{
    std::vector<ManualPage> pages;
    const auto add = [&](const QString& path, const QString& title) {
        if (QFile::exists(":/" + path) && std::ranges::find(pages, path, &ManualPage::path) == pages.end()) {
            pages.push_back({path, title});
        }
    };
    static const QRegularExpression row(R"(^\| \[(.+?)\]\((docs/.+?\.md)\))", QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : row.globalMatch(textOf("README.md"))) {
        add(match.captured(2), match.captured(1));
    }
    for (const QString& name : QDir(":/docs").entryList({"*.md"})) {
        add("docs/" + name, textOf("docs/" + name).section('\n', 0, 0).remove('#').trimmed());
    }
    std::ranges::stable_partition(pages, [](const ManualPage& page) { return page.path == tutorialPage; });
    return pages;
}

struct Searchable {
    ManualMatch where;
    QString text;
};

std::vector<Searchable> indexPages()
{
    std::vector<Searchable> index;
    for (const ManualPage& page : manualPages()) {
        QTextDocument document;
        readManualPage(page.path, document);
        const QString text = document.toPlainText();
        for (const ManualSection& section : sectionsOf(document)) {
            index.push_back({{page, section}, text.mid(section.start, section.end - section.start)});
        }
    }
    return index;
}

} // namespace

const std::vector<ManualPage>& manualPages()
{
    static const std::vector<ManualPage> pages = listPages();
    return pages;
}

bool readManualPage(const QString& path, QTextDocument& document)
{
    const QString text = textOf(path);
    if (text.isEmpty()) {
        return false;
    }
    document.setMarkdown(path.endsWith(".md") ? text : "# `" + path + "`\n\n````\n" + text + "````\n");
    return true;
}

std::vector<ManualSection> sectionsOf(const QTextDocument& document)
{
    static const QRegularExpression punctuation(R"([^\w\- ])", QRegularExpression::UseUnicodePropertiesOption);
    std::vector<ManualSection> sections;
    std::map<QString, int> uses;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0) {
            // As GitHub makes them, so that one link serves there and here.
            const QString anchor = block.text().toLower().remove(punctuation).replace(' ', '-');
            const int earlier = uses[anchor]++;
            sections.push_back(
                {block.text(), earlier > 0 ? anchor + "-" + QString::number(earlier) : anchor, block.position()});
        }
        if (!sections.empty()) {
            sections.back().end = block.position() + block.length();
        }
    }
    return sections;
}

std::vector<ManualMatch> searchManual(const QString& words)
{
    static const std::vector<Searchable> index = indexPages();
    const QStringList parts = words.split(' ', Qt::SkipEmptyParts);
    const auto holdsAll = [&](const QString& text) {
        return std::ranges::all_of(parts,
                                   [&](const QString& part) { return text.contains(part, Qt::CaseInsensitive); });
    };
    std::array<std::vector<ManualMatch>, 3> byRank;
    for (const auto& [where, text] : index) {
        if (holdsAll(where.section.heading)) {
            byRank[0].push_back(where);
        } else if (holdsAll(text)) {
            byRank.at(text.contains(words.trimmed(), Qt::CaseInsensitive) ? 1 : 2).push_back(where);
        }
    }
    std::vector<ManualMatch> matches;
    for (const std::vector<ManualMatch>& rank : byRank) {
        matches.insert(matches.end(), rank.begin(), rank.end());
    }
    return matches;
}

} // namespace brushwalk
