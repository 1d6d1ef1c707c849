#pragma once

#include <chrono>
#include <filesystem>
#include <string>

namespace brushwalk {

/// A stamp that changes whenever the file is written. Empty when there is no such file.
inline std::string fileStampOf(const std::filesystem::path& file)
{
    std::error_code error;
    const auto size = std::filesystem::file_size(file, error);
    if (error) {
        return {};
    }
    const auto written = std::chrono::file_clock::to_sys(std::filesystem::last_write_time(file, error));
    return error ? "" : std::to_string(size) + "@" + std::to_string(written.time_since_epoch().count());
}

} // namespace brushwalk
