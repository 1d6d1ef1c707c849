#pragma once

#include "runtime/assets/Model.h"

#include <mutex>

namespace brushwalk {

/// Each model that has been asked for, read once. Threads may share it.
class ModelCache {
public:
    /// Null for no path, and for a model that cannot be read.
    std::shared_ptr<const Model> modelAt(const std::filesystem::path& path);
    /// Of the models asked for since the last call, missing ones too.
    std::vector<std::filesystem::path> takeNewFiles();
    /// Forgets the models whose files have changed. False if there are none.
    bool forgetOutdated();

private:
    struct Held {
        std::shared_ptr<const Model> model;
        std::vector<std::filesystem::path> files;
        std::string stamps;
    };

    std::mutex m_mutex;
    std::map<std::filesystem::path, Held> m_models;
    std::vector<std::filesystem::path> m_newFiles;
};

} // namespace brushwalk
