#pragma once

#include "preview/view.hpp"
#include "request.hpp"

namespace lightbake::lsp {

[[nodiscard]] Json regionJson(const Region& region);

/// Sends each picture as the rectangle that differs from the one before. A keystroke mostly changes one light, and
/// carrying a whole picture to the editor's window takes longer than drawing it. For the same reason, a large rectangle
/// of a draft goes as JPEG.
class PicturePatcher {
public:
    /// `held` is the id of the picture that the client has. Unless that is the last one, the patch is all of it.
    [[nodiscard]] Json patchTo(preview::ViewPicture picture, std::string_view held, bool allowsDraft);

private:
    preview::ViewPicture m_last;
    std::string m_lastId;
    Box m_lossy;  ///< Holds the pixels that the client has from a JPEG.
};

}  // namespace lightbake::lsp
