import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("Rails spells resources out, and finds their actions and filters", () =>
  check({
    "config/routes.rb": `Rails.application.routes.draw do
  root "home#index"
  get "about" => "home#about"
  namespace :admin do
    resources :boxes, only: %i[index show] do
      member { post :open }
      resource :lid, only: :destroy
    end
  end
end`,
    "app/controllers/admin/boxes_controller.rb": `class Admin::BoxesController < ApplicationController
  before_action :authorize, except: :index
  def index; end
  def show; end
end`,
  }, [
    "GET / home#index",
    "GET /about home#about",
    "GET /admin/boxes Admin.BoxesController.index",
    "DELETE /admin/boxes/:box_id/lid admin/lids#destroy",
    "GET /admin/boxes/:id Admin.BoxesController.show [authorize]",
    "POST /admin/boxes/:id/open admin/boxes#open [authorize]",
  ]));
