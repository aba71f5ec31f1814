export const reviewPageRoutes = [];
