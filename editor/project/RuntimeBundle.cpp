#include "editor/project/RuntimeBundle.h"

#include "runtime/base/Text.h"

#include <QDirIterator>
#include <QLibraryInfo>
#include <QProcess>
#include <QRegularExpression>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

// The loader expands $ORIGIN itself, so the folder's path may hold any letter, even the colon that parts a list.
constexpr std::string_view launcher = R"sh(#!/bin/sh
# Starts the game. --help lists the options.
runtime=$(dirname "$(readlink -f "$0")")/runtime
unset QT_PLUGIN_PATH QT_QPA_PLATFORM_PLUGIN_PATH QT_QPA_PLATFORMTHEME
export LD_LIBRARY_PATH='$ORIGIN/lib' FONTCONFIG_FILE="$runtime/fonts.conf"
exec "$runtime/brushwalk-play" "$@"
)sh";

constexpr std::string_view fontSettings = R"(<?xml version="1.0"?>
<fontconfig>
  <dir prefix="relative">fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
</fontconfig>
)";

constexpr std::array bundledPlugins{"platforms/libqxcb.so", "xcbglintegrations/libqxcb-glx-integration.so",
                                    "renderers/libopenglrenderer.so",
                                    "platforminputcontexts/libcomposeplatforminputcontextplugin.so"};
constexpr std::array bundledFonts{"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                  "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"};

/// The C and C++ libraries, and those that Mesa loads too: its driver must get the versions that it was built with.
bool belongsToTheSystem(const QString& library)
{
    static const QRegularExpression names(
        R"(^(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|resolv|stdc\+\+|gcc_s|GL|GLX|GLdispatch|drm|expat|ffi|z|zstd|lzma|)"
        R"(bsd|md|X11|X11-xcb|Xau|Xdmcp|Xext|Xfixes|xcb|xcb-(dri2|dri3|glx|present|randr|shm|sync|xfixes)))\.so)");
    return library.contains(names);
}

QString outputOf(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.start(program, arguments);
    process.waitForFinished(-1);
    return QString::fromLocal8Bit(process.readAllStandardOutput());
}

std::string bytesOf(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw ReadFailure(0, "cannot be written without " + (path + ": " + file.errorString()).toStdString());
    }
    return file.readAll().toStdString();
}

class Bundler {
public:
    Bundler(FileSet& files, std::vector<Problem>& warnings) : m_files(files), m_warnings(warnings) {}

    void run(const Progress& progress)
    {
        const QString program = QFileInfo(QFileInfo("/proc/self/exe").symLinkTarget()).dir().filePath("brushwalk-play");
        m_files.written["play"] = launcher;
        m_files.written["runtime/brushwalk-play"] = bytesOf(program);
        m_files.programs = {"play", "runtime/brushwalk-play"};
        m_files.written["runtime/qt.conf"] = "[Paths]\nPrefix=.\nPlugins=plugins\n";
        m_files.written["runtime/fonts.conf"] = fontSettings;
        QStringList linked{program};
        for (const char* plugin : bundledPlugins) {
            linked.append(QLibraryInfo::path(QLibraryInfo::PluginsPath) + '/' + plugin);
            copy(linked.last(), fs::path("runtime/plugins") / plugin);
        }
        for (const char* font : bundledFonts) {
            if (QFile::exists(font)) {
                copy(font, "runtime/fonts" / fs::path(font).filename());
            } else {
                m_warnings.push_back({font, 0, "is missing, so the game needs a font of its player's"});
            }
        }
        addLibraries(linked, progress);
        addNotices();
    }

private:
    void copy(const QString& source, const fs::path& path)
    {
        if (!m_files.written.contains(path)) {
            m_files.written[path] = bytesOf(source);
            m_copied.append(QFileInfo(source).canonicalFilePath());
        }
    }

    void addLibraries(const QStringList& linked, const Progress& progress)
    {
        static const QRegularExpression entry(R"(^\s+(\S+) => (.+?)( \(0x\w+\))?$)",
                                              QRegularExpression::MultilineOption);
        const QString listing = outputOf("ldd", linked);
        if (!listing.contains(entry)) {
            throw ReadFailure(0,
                              "cannot be written: ldd did not list the libraries of " + linked.first().toStdString());
        }
        for (const QRegularExpressionMatch& library : entry.globalMatch(listing)) {
            progress.pass(shareOf(library.capturedStart(), listing.size()));
            if (const QString name = library.captured(1); !belongsToTheSystem(name.section('/', -1))) {
                const bool isFound = library.capturedLength(3) > 0;
                copy(isFound ? library.captured(2) : name, fs::path("runtime/lib") / name.toStdString());
            }
        }
    }

    /// The Debian packages that the copies came from.
    QStringList findPackages()
    {
        // A package may list under /lib a file that lies in /usr/lib.
        const auto withoutUsr = [](const QString& path) { return path.startsWith("/usr/") ? path.mid(4) : path; };
        QStringList search{"--search"};
        for (const QString& path : std::as_const(m_copied)) {
            search << withoutUsr(path) << "/usr" + withoutUsr(path);
        }
        QMap<QString, QString> owners;
        for (const QString& line : outputOf("dpkg-query", search).split('\n', Qt::SkipEmptyParts)) {
            owners[withoutUsr(line.section(": ", 1))] = line.section(": ", 0, 0);
        }
        QStringList packages;
        for (const QString& path : std::as_const(m_copied)) {
            const QString package = owners.value(withoutUsr(path));
            const QString name = package.section(':', 0, 0);
            if (const QString notice = "/usr/share/doc/" + name + "/copyright"; QFile::exists(notice)) {
                addNotice(name, notice);
                packages.append(package);
            } else {
                m_warnings.push_back(
                    {path.toStdString(), 0, "has no licence notice on this system; add it to licences/"});
            }
        }
        packages.removeDuplicates();
        packages.sort();
        return packages;
    }

    void addNotice(const QString& name, const QString& file)
    {
        static const QRegularExpression common(R"(/usr/share/common-licenses/([\w.-]*\w))");
        const std::string& text = m_files.written["licences/" + name.toStdString() + ".txt"] = bytesOf(file);
        for (const QRegularExpressionMatch& cited : common.globalMatch(QString::fromStdString(text))) {
            if (QFile::exists(cited.captured())) {
                m_files.written["licences/common-licenses/" + cited.captured(1).toStdString()] =
                    bytesOf(cited.captured());
            }
        }
    }

    void addNotices()
    {
        const QStringList packages = findPackages();
        for (QDirIterator compiledIn(":/notices", QDir::Files, QDirIterator::Subdirectories); compiledIn.hasNext();) {
            const QString file = compiledIn.next();
            addNotice(file.section('/', -2, -2), file);
        }
        const QStringList show{"--show", "--showformat=${Package}: ${source:Package}=${source:Version}\\n"};
        m_files.written["licences/README.txt"] =
            "This game runs on Brushwalk, with the libraries and fonts in runtime/. This folder has their notices, "
            "and\n"
            "common-licenses/ has the texts that those refer to. The libraries are unchanged and linked dynamically,\n"
            "so you may replace them. They come from these packages; apt-get source NAME=VERSION gets their "
            "sources.\n\n" +
            (packages.isEmpty() ? "" : outputOf("dpkg-query", show + packages).toStdString());
    }

    FileSet& m_files;
    std::vector<Problem>& m_warnings;
    /// Where each file of others came from.
    QStringList m_copied;
};

} // namespace

void bundleRuntime(FileSet& files, std::vector<Problem>& warnings, const Progress& progress)
{
    Bundler(files, warnings).run(progress);
}

} // namespace brushwalk
