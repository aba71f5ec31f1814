export const filePageRoutes = [];
