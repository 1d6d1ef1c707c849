#include "runtime/scene/ModelCache.h"

#include "runtime/assets/Mdl.h"
#include "runtime/assets/TextureCache.h"
#include "runtime/base/Text.h"

namespace brushwalk {
namespace {

std::string stampsOf(const std::vector<std::filesystem::path>& files)
{
    std::string stamps;
    for (const std::filesystem::path& file : files) {
        stamps += stampOf(file);
    }
    return stamps;
}

} // namespace

std::shared_ptr<const Model> ModelCache::modelAt(const std::filesystem::path& path)
{
    if (path.empty()) {
        return nullptr;
    }
    const std::scoped_lock lock(m_mutex);
    const auto [entry, isNew] = m_models.try_emplace(path);
    Held& held = entry->second;
    if (isNew) {
        Result<Model> model = equalIgnoringCase(path.extension().string(), ".mdl") ? loadMdl(path) : loadModel(path);
        held.files = model ? model->files : std::vector{path};
        held.stamps = stampsOf(held.files);
        held.model = model ? std::make_shared<const Model>(std::move(*model)) : nullptr;
        m_newFiles.insert(m_newFiles.end(), held.files.begin(), held.files.end());
    }
    return held.model;
}

std::vector<std::filesystem::path> ModelCache::takeNewFiles()
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_newFiles, {});
}

bool ModelCache::forgetOutdated()
{
    const std::scoped_lock lock(m_mutex);
    return std::erase_if(m_models,
                         [](const auto& entry) { return stampsOf(entry.second.files) != entry.second.stamps; }) > 0;
}

} // namespace brushwalk
