#pragma once

#include "editor/document/Document.h"

namespace brushwalk {

/// The .map that the open map was last exported to. It is remembered in the user's settings, so that no map can name
/// a file to be written.
class ExportTarget : public QObject {
    Q_OBJECT

public:
    explicit ExportTarget(const Document& document);

    /// Empty for none.
    const std::filesystem::path& file() const { return m_file; }
    void setFile(const std::filesystem::path& file);

    /// Call it after each export, on any thread.
    static void noteWritten(const std::filesystem::path& file);
    /// Whether the file is there, and is not as the last export left it.
    static bool wasChangedElsewhere(const std::filesystem::path& file);

signals:
    void changed();

private:
    /// Empty for a new map or a sample, whose name is that of many.
    QString settingKey() const;

    const Document& m_document;
    std::filesystem::path m_file;
};

} // namespace brushwalk
