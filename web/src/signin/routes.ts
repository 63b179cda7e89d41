import type { RouteRecordRaw } from 'vue-router'

export const routes: RouteRecordRaw[] = [
  {
    path: '/configuration/sign-in',
    component: () => import('./settings/SignInPage.vue'),
    meta: { title: ['Sign-in', '登录与认证'], section: 'configuration', order: 3.5, adminOnly: true },
  },
]
